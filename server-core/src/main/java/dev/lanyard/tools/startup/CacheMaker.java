package dev.lanyard.tools.startup;

import dev.lanyard.files.FileTree;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.storage.project.Installation;
import dev.lanyard.supervisor.process.ClassCache;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.file.StandardDeleteOption;

/**
 * Fills the {@link ClassCache} in the folder that its argument names, beside a running server. It gives up at the end
 * of its standard input, so that it does not outlive the Lanyard that started it.
 */
public final class CacheMaker {
    private CacheMaker() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Thread main = Thread.currentThread();
        Daemons.start("parent", () -> {
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                main.interrupt();
            }
        });
        ClassCache cache = new ClassCache(Path.of(args[0]));
        try (FileChannel lock = FileChannel.open(
                cache.folder().resolveSibling("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() != null && !cache.isReady()) {
                FileTree.delete(cache.folder());
                FileTree.folder(Installation.current().libraries()).copyTo(cache.libraries(), ".jar");
                ArchiveMaker.make(cache.archive(), cache.classPath());
                deleteOld(cache.folder().resolveSibling(""));
            }
        }
    }

    /** Keeps the new cache and the one before it, whose Lanyard may still be running. */
    private static void deleteOld(Path caches) throws IOException {
        try (Stream<Path> folders = Files.list(caches)) {
            for (Path old : folders.filter(folder -> new ClassCache(folder).isReady())
                    .sorted(Comparator.comparingLong(folder -> -folder.toFile().lastModified()))
                    .skip(2)
                    .toList()) {
                // First, since Windows refuses if it is in use, and since it is what says that the rest is there.
                ClassCache cache = new ClassCache(old);
                PathUtils.deleteFile(cache.archive(), StandardDeleteOption.OVERRIDE_READ_ONLY);
                FileTree.delete(old);
            }
        }
    }
}
