package dev.lanyard.storage.project;

import dev.lanyard.files.OwnerOnly;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes files that outlast a loss of power, for their owner only. */
final class DurableFiles {
    /** The ending of a file that is being written, or whose writer was killed. */
    static final String UNFINISHED = ".part";

    interface Content {
        /** Leaves the stream open. */
        void writeTo(OutputStream out) throws IOException;
    }

    private DurableFiles() {}

    /** The file has its name only once it is whole. The name itself lasts after {@link #forceNames}. */
    static void write(Path file, Content content) throws IOException {
        Path unfinished = OwnerOnly.createFile(file.resolveSibling(file.getFileName() + UNFINISHED));
        try {
            try (FileOutputStream out = new FileOutputStream(unfinished.toFile())) {
                OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
                content.writeTo(buffered);
                buffered.flush();
                out.getFD().sync();
            }
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(unfinished);
        }
    }

    static void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            forceNames(OwnerOnly.createDirectories(folder).resolve(".."));
        }
    }

    static void forceNames(Path folder) {
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder. Its file system logs changes of names by itself.
        }
    }
}
