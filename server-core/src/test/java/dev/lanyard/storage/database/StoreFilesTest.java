package dev.lanyard.storage.database;

import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** What happens to the databases' files while they are open. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "An open database cannot be removed, and files have no modes")
class StoreFilesTest {
    @TempDir
    Path folder;

    private static Store store(Path data) {
        return new Store(data, Settings.DEFAULTS, InstantSource.system());
    }

    private static void save(Store store, String player) {
        store.saves.add(List.of(new Save(player, player, "{}", null)));
        store.saves.write();
    }

    /** What a start would find if the process were killed now. */
    private Store afterKill(Path data) throws IOException {
        Path copy = Files.createTempDirectory(folder, "copy");
        FileUtils.copyDirectory(data.toFile(), copy.toFile());
        return store(copy);
    }

    @ParameterizedTest
    @ValueSource(strings = {".db", ".db-wal", ".db-shm", ".db .db-wal .db-shm", "folder"})
    void whatIsRemovedIsMadeAgainBeforeTheNextWriteCounts(String removed) throws IOException {
        Path data = folder.resolve("data");
        Store store = store(data);
        save(store, "ann");
        store.accounts.register("ann", "hash");
        for (String suffix : removed.split(" ", -1)) {
            for (String name : List.of("saves", "accounts")) {
                FileUtils.deleteQuietly((suffix.equals("folder") ? data : data.resolve(name + suffix)).toFile());
            }
        }
        save(store, "bob");
        store.accounts.register("bob", "hash");

        Store next = afterKill(data);
        for (String name : List.of("ann", "bob")) {
            assertThat(next.saves.load(name)).hasSize(1);
            assertThat(next.accounts.passwordOf(name)).contains("hash");
        }
        next.close();
        store.close();
    }

    @Test
    void anIdleDatabaseIsMadeAgainTooWithAnAlertForAsLongAsItCannotBe() throws IOException {
        Path data = folder.resolve("data");
        Store store = store(data);
        Alerts alerts = new Alerts();
        save(store, "ann");
        FileUtils.deleteDirectory(data.toFile());
        Files.createSymbolicLink(data, folder.resolve("nowhere"));
        store.open(alerts).join();
        patiently().until(() -> !alerts.all().isEmpty());

        Files.delete(data);
        patiently().until(() -> alerts.all().isEmpty());
        Store next = afterKill(data);
        assertThat(next.saves.load("ann")).hasSize(1);
        next.close();
        store.close();
    }

    @Test
    void aFileThatIsPutInAnOpenOnesPlaceIsUsedAndTheOldOneIsKept() throws IOException {
        Store other = store(folder.resolve("other"));
        save(other, "zed");
        other.close();
        Path data = folder.resolve("data");
        Store store = store(data);
        save(store, "ann");
        Files.move(folder.resolve("other/saves.db"), data.resolve("saves.db"), StandardCopyOption.REPLACE_EXISTING);
        save(store, "bob");
        assertThat(Stream.of("ann", "bob", "zed")
                        .filter(name -> !store.saves.load(name).isEmpty()))
                .containsExactly("bob", "zed");
        store.close();

        try (Stream<Path> files = Files.list(data)) {
            Path kept = files.filter(file -> file.toString().contains(".replaced-"))
                    .findFirst()
                    .orElseThrow();
            Files.move(kept, folder.resolve("other/saves.db"));
        }
        Store old = store(folder.resolve("other"));
        assertThat(old.saves.load("ann")).hasSize(1);
        old.close();
    }

    @Test
    void databasesAndBackupsAreTheirOwnersAloneWhereverTheyAre() throws IOException {
        Path shared = Files.createFile(folder.resolve("shared.db"));
        Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rw-r--r--"));
        Store store = new Store(
                folder.resolve("data"),
                Settings.DEFAULTS.with(Keys.ACCOUNTS_FILE, shared.toString()),
                InstantSource.system());
        save(store, "ann");
        store.accounts.register("ann", "hash");
        store.backUp("change");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.skip(1))
                    .hasSize(9)
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .endsWith("------"));
        }
        store.close();
    }

    @Test
    void anErrorOnTheStoresThreadIsLoggedAndLeavesNoHalfTransaction() {
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        ((Logger) LoggerFactory.getLogger(StoreThread.class)).addAppender(log);
        Store store = store(folder);
        try (Database database = new Database(
                folder.resolve("notes.db"),
                new DatabaseSchema("notes", 7, List.of(List.of("CREATE TABLE notes (text)"))))) {
            store.thread.execute(() -> database.transaction(() -> {
                database.update("INSERT INTO notes VALUES ('half')");
                throw new OutOfMemoryError("no room");
            }));
            CompletableFuture.runAsync(() -> {}, store.thread).join();
            assertThat(log.list)
                    .anyMatch(line -> line.getThrowableProxy().getMessage().equals("no room"));
            assertThat(database.query("SELECT text FROM notes", row -> true)).isEmpty();
        }
        store.close();
    }
}
