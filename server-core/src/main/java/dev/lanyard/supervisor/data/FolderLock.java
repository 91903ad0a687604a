package dev.lanyard.supervisor.data;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.OwnerOnly;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A server's claim on its data folder. The system drops the lock when the process ends, however it ends. */
final class FolderLock implements Closeable {
    static final String NAME = "lanyard.lock";

    /** On Unix, closing any channel to a file drops the whole process's lock, so no second one may be opened. */
    private static final Set<Object> CLAIMED = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final Object identity;
    private final FileChannel lock;

    private FolderLock(Path file, Object identity, FileChannel lock) {
        this.file = file;
        this.identity = identity;
        this.lock = lock;
    }

    /** Makes the folder if it is missing. */
    static FolderLock claim(Path folder) {
        try {
            Path file = OwnerOnly.createFile(OwnerOnly.createDirectories(folder).resolve(NAME));
            Object identity = identityOf(file);
            synchronized (CLAIMED) {
                if (!CLAIMED.contains(identity)) {
                    FileChannel lock = FileChannel.open(file, StandardOpenOption.WRITE);
                    if (lock.tryLock() != null) {
                        CLAIMED.add(identity);
                        return new FolderLock(file, identity, lock);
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

    /** False once the file has been removed or replaced, when the lock keeps nobody out. */
    boolean holds() {
        try {
            return identity.equals(identityOf(file));
        } catch (IOException gone) {
            return false;
        }
    }

    /** Windows has no file keys. */
    private static Object identityOf(Path file) throws IOException {
        BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
        return facts.fileKey() != null ? facts.fileKey() : file.toRealPath() + " " + facts.creationTime();
    }

    @Override
    public void close() throws IOException {
        synchronized (CLAIMED) {
            CLAIMED.remove(identity);
            lock.close();
        }
    }
}
