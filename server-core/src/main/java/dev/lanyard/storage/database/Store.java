package dev.lanyard.storage.database;

import dev.lanyard.link.control.Daemons;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A server's two databases, and the one thread on which loads and saves take their turns. */
public final class Store {
    public static final String SAVES_FILE = "saves.db";

    /** How often to look whether someone has removed an open file. */
    private static final long LOOK_MILLIS = 1000;

    public final Accounts accounts;
    public final Saves saves;
    public final SaveSearch search;
    public final ScheduledExecutorService thread;

    private final Database accountsFile;
    private final Database savesFile;
    private final Backups backups;
    private final long maxBackupBytes;

    /** It belongs to the store's thread. */
    private CompletableFuture<?> startBackup = CompletableFuture.completedFuture(true);

    public Store(Path data, Settings settings, InstantSource clock) {
        this(data, settings, clock, new StoreThread());
    }

    public Store(Path data, Settings settings, InstantSource clock, ScheduledExecutorService thread) {
        this.thread = thread;
        accountsFile = new Database(data.resolve(settings.get(Keys.ACCOUNTS_FILE)), DatabaseSchema.ACCOUNTS);
        savesFile = new Database(data.resolve(SAVES_FILE), DatabaseSchema.SAVES);
        accounts = new Accounts(accountsFile, clock);
        saves = new Saves(savesFile, clock);
        search = new SaveSearch(savesFile);
        backups = new Backups(data, clock);
        maxBackupBytes = (long) settings.get(Keys.BACKUPS_MB) << 20;
    }

    /**
     * Makes SQLite unpack its native library under the data folder. In the system's temporary folder, every killed
     * process would leave a copy for good.
     */
    public static void unpackLibraryIn(Path data) {
        Sqlite.unpackLibraryIn(data.resolve("native"));
    }

    /**
     * Opens the files that exist, starts a backup of the saves, and from now on makes again the files that someone
     * removes. The future fails with a {@link StoreException} if one must not be used.
     */
    public CompletableFuture<?> open(StoreAlerts alerts) {
        return CompletableFuture.runAsync(
                () -> {
                    accountsFile.check(migrating -> {});
                    savesFile.check(migrating -> {
                        backUpAtStart(alerts);
                        if (migrating) {
                            startBackup.join();
                        }
                    });
                    var unused = thread.scheduleWithFixedDelay(
                            () -> keepFiles(alerts), LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
                },
                thread);
    }

    /** The saves as they are now are copied on another thread, so that the game need not wait. */
    private void backUpAtStart(StoreAlerts alerts) {
        long change = backups.lastChange();
        if (!backups.has(change)) {
            startBackup = savesFile
                    .readSnapshot(
                            snapshot -> backups.add(snapshot, change, Backups.START, maxBackupBytes),
                            work -> Daemons.start("backup", work::run))
                    .exceptionally(failure -> {
                        alerts.raise(
                                "backup",
                                StoreException.explain(failure)
                                        + " The game runs without this start's backup; a restart tries again.");
                        return null;
                    });
        }
    }

    /**
     * On the store's thread: copies the saves that are on disk, if there are any.
     *
     * @param reason a few words, which go into the backup's name
     * @throws StoreException if that cannot be done
     */
    public void backUp(String reason) {
        startBackup.join();
        savesFile.read(present -> backups.add(present, backups.lastChange(), reason, maxBackupBytes));
    }

    private void keepFiles(StoreAlerts alerts) {
        for (Database database : List.of(accountsFile, savesFile)) {
            String topic = "removed " + database.file();
            try {
                database.keepFiles();
                alerts.clear(topic);
            } catch (RuntimeException | Error e) {
                alerts.raise(topic, StoreException.explain(e) + " Until it can be, a stop would lose what it held.");
            }
        }
    }

    /**
     * On the store's thread: makes again any file that someone has removed.
     *
     * @throws StoreException if that cannot be done
     */
    public void keepFiles() {
        savesFile.keepFiles();
        accountsFile.keepFiles();
    }

    /** Closes the files, after the work that is queued. */
    public void close() {
        CompletableFuture.runAsync(
                        () -> {
                            startBackup.join();
                            accountsFile.close();
                            savesFile.close();
                        },
                        thread)
                .join();
        thread.shutdownNow();
    }
}
