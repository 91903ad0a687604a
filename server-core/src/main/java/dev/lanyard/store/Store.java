package dev.lanyard.store;

import dev.lanyard.control.Daemons;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.commons.io.FileUtils;

/** A server's two databases, and the one thread on which loads and saves take their turns. */
public final class Store {
    public final Accounts accounts;
    public final Saves saves;
    public final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(Daemons.named("store"));

    private final Database accountsFile;
    private final Database savesFile;

    public Store(Path data, Settings settings, InstantSource clock) {
        accountsFile = new Database(data.resolve(settings.get(Keys.ACCOUNTS_FILE)), Schema.ACCOUNTS);
        savesFile = new Database(data.resolve("saves.db"), Schema.SAVES);
        accounts = new Accounts(accountsFile, clock);
        saves = new Saves(savesFile, clock);
    }

    /**
     * Makes SQLite unpack its native library under the data folder. In the system's temporary folder, every killed
     * process would leave a copy for good.
     */
    public static void unpackLibraryIn(Path data) throws IOException {
        Path folder = data.resolve("native");
        FileUtils.deleteQuietly(folder.toFile());
        System.setProperty("org.sqlite.tmpdir", Files.createDirectories(folder).toString());
    }

    /** Opens the files that exist; the future fails with a {@link StoreException} if one must not be used. */
    public CompletableFuture<?> check() {
        return CompletableFuture.runAsync(
                () -> {
                    accountsFile.check();
                    savesFile.check();
                },
                thread);
    }

    /** Closes the files, after the work that is queued. */
    public void close() {
        CompletableFuture.runAsync(
                        () -> {
                            accountsFile.close();
                            savesFile.close();
                        },
                        thread)
                .join();
        thread.shutdownNow();
    }
}
