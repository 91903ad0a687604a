package dev.lanyard.storage.journal;

import dev.lanyard.files.OwnerOnly;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps two game processes from one journal. A game outlives a supervisor that is killed for as long as it is stuck or on a
 * breakpoint, and the data folder's own lock has ended with the supervisor.
 */
public final class GameLock {
    private static final Logger LOG = LoggerFactory.getLogger(GameLock.class);

    /** A channel that is collected is closed, which would drop the lock. */
    private static final List<FileChannel> HELD = new CopyOnWriteArrayList<>();

    private GameLock() {}

    /** Waits until no other game process has this data folder, and keeps it until this one ends. */
    public static void claim(Path data) {
        try {
            FileChannel file =
                    FileChannel.open(OwnerOnly.createFile(data.resolve("game.lock")), StandardOpenOption.WRITE);
            HELD.add(file);
            if (file.tryLock() == null) {
                LOG.warn(
                        "Waiting for the game process of an earlier server to end. If it is on a breakpoint, resume it or end it");
                file.lock();
            }
        } catch (IOException e) {
            // A full disk is no reason not to play.
            LOG.warn("Nothing keeps a second game process from the data folder: {}", e.toString());
        }
    }
}
