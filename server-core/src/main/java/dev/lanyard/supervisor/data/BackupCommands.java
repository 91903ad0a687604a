package dev.lanyard.supervisor.data;

import dev.lanyard.admin.Detail;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.storage.database.Backups;
import dev.lanyard.storage.database.StoreException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Optional;

/** Lists and restores a data folder's backups, for its supervisor or for a command that finds none running. */
public final class BackupCommands {
    private final Path data;
    private final Backups backups;

    public BackupCommands(Path data) {
        this.data = data;
        backups = new Backups(data, InstantSource.system());
    }

    public Reply list() {
        return Reply.with(new Detail.Backups(backups.list()));
    }

    /**
     * Restores a backup while no server runs.
     *
     * @throws ProblemException if one does
     */
    public Reply restoreAlone(String name) throws IOException {
        Optional<Reply> unknown = refuseUnknown(name);
        if (unknown.isPresent()) {
            return unknown.get();
        }
        try (Closeable unused = FolderLock.claim(data)) {
            return restore(name);
        }
    }

    public Optional<Reply> refuseUnknown(String name) {
        return backups.list().stream().anyMatch(backup -> backup.name().equals(name))
                ? Optional.empty()
                : Optional.of(Reply.refused("There is no backup called " + name + ". lanyard ctl backups lists them."));
    }

    /** The game process must have ended. */
    public Reply restore(String name) {
        try {
            return Reply.done(backups.restore(name));
        } catch (StoreException e) {
            return Reply.refused(StoreException.explain(e));
        }
    }
}
