package dev.lanyard.supervisor;

import dev.lanyard.admin.ProblemException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A server's claim on its data folder. The system drops the lock when the process ends, however it ends. */
final class DataFolder implements Closeable {
    /** On Unix, closing any channel to a file drops the whole process's lock, so no second one may be opened. */
    private static final Set<Path> CLAIMED = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private DataFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static DataFolder claim(Path folder) {
        try {
            Path path = (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
            synchronized (CLAIMED) {
                if (!CLAIMED.contains(path)) {
                    FileChannel lock = FileChannel.open(
                            path.resolve("lanyard.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                    if (lock.tryLock() != null) {
                        CLAIMED.add(path);
                        return new DataFolder(path, lock);
                    }
                    lock.close();
                }
            }
        } catch (IOException e) {
            throw new ProblemException(
                    "The data folder " + folder + " cannot be used (" + e + ").", "Choose another with --data.");
        }
        throw new ProblemException(
                "This game is open twice: another Lanyard is already running on the data folder " + folder + ".",
                "Close that one, or choose another folder with --data.");
    }

    @Override
    public void close() throws IOException {
        lock.close();
        CLAIMED.remove(path);
    }
}
