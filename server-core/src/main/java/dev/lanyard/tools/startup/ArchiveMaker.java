package dev.lanyard.tools.startup;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.file.StandardDeleteOption;

/**
 * Writes a class archive for this JVM and class path to the file named by its argument, which can be anywhere. A
 * process uses it through {@code -XX:SharedArchiveFile}, and passes it to its children if it is also in the
 * {@code lanyard.archive} property.
 */
public final class ArchiveMaker {
    private static final String LIST_SUFFIX = ".classes";

    /** Makes a JVM list the classes that it loads, in its working folder. */
    public static final String LISTING = "-XX:DumpLoadedClassList=%p" + LIST_SUFFIX;

    private ArchiveMaker() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        String classPath = System.getProperty("java.class.path");
        make(Path.of(args[0]).toAbsolutePath(), classPath);
    }

    /** The archive has the classes that a run on {@code classPath} loads. */
    static void make(Path archive, String classPath) throws IOException, InterruptedException {
        Files.deleteIfExists(archive);
        Path scratch = Files.createTempDirectory(Objects.requireNonNull(archive.getParent()), "archive");
        try {
            Rehearsal rehearsal = new Rehearsal(scratch, classPath);
            rehearsal.perform();
            Files.write(scratch.resolve("classes.txt"), merged(scratch));
            rehearsal.finish(rehearsal
                    .java("-Xshare:dump", "-XX:SharedClassListFile=classes.txt", "-XX:SharedArchiveFile=draft.jsa")
                    .start());
            Files.move(scratch.resolve("draft.jsa"), archive, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            PathUtils.deleteDirectory(scratch, StandardDeleteOption.OVERRIDE_READ_ONLY);
        }
    }

    /** One list for all processes, so that they map the same pages, on top of the JDK's own. */
    public static Set<String> merged(Path scratch) throws IOException {
        List<Path> lists = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "lib", "classlist")));
        lists.removeIf(Files::notExists);
        try (DirectoryStream<Path> dumped = Files.newDirectoryStream(scratch, "*" + LIST_SUFFIX)) {
            dumped.forEach(lists::add);
        }
        Set<String> classes = new LinkedHashSet<>();
        for (Path list : lists) {
            // A class with a source came from the game's own loader, and ids hold only within one list.
            Files.readAllLines(list).stream()
                    .filter(line -> !line.contains(" source: "))
                    .forEach(line -> classes.add(line.replaceFirst(" id: \\d+$", "")));
        }
        return classes;
    }
}
