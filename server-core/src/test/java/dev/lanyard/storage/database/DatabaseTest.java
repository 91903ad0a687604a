package dev.lanyard.storage.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.Ban;
import dev.lanyard.engine.protocol.Login;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.accounts.Claim;
import dev.lanyard.link.frames.Origin;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    private static final List<String> FIRST = List.of("CREATE TABLE notes (text TEXT)");
    private static final DatabaseSchema ONE = new DatabaseSchema("notes", 7, List.of(FIRST));
    private static final DatabaseSchema TWO =
            new DatabaseSchema("notes", 7, List.of(FIRST, List.of("ALTER TABLE notes ADD stars INTEGER DEFAULT 3")));

    @TempDir
    Path folder;

    private Path notes(DatabaseSchema schema) throws IOException {
        Path file = Files.createDirectories(folder.resolve("存档 100% #1")).resolve("notes.db");
        try (Database database = new Database(file, schema)) {
            database.update("INSERT INTO notes (text) VALUES (?)", "'); DROP TABLE notes; --");
        }
        return file;
    }

    private static void assertRefusedUntouched(Path file, DatabaseSchema schema, String reason) throws IOException {
        byte[] before = Files.readAllBytes(file);
        try (Database database = new Database(file, schema)) {
            assertThatThrownBy(() -> database.update("DELETE FROM notes"))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining(reason);
        }
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void anOlderDatabaseMigratesForwardWithItsRows() throws IOException {
        try (Database database = new Database(notes(ONE), TWO)) {
            assertThat(database.query("SELECT text || stars FROM notes", row -> row.getString(1)))
                    .containsExactly("'); DROP TABLE notes; --3");
        }
    }

    @Test
    void aNewerAForeignAndANonDatabaseAreRefusedUntouched() throws IOException {
        Path file = notes(TWO);
        assertRefusedUntouched(file, ONE, "from a newer Lanyard");
        assertRefusedUntouched(file, DatabaseSchema.SAVES, "not one of Lanyard's saves databases");
        assertRefusedUntouched(
                Files.writeString(folder.resolve("letter.db"), "Dear diary. ".repeat(100)), ONE, "not a database");
    }

    @Test
    void readingCreatesNoFile() {
        try (Database database = new Database(folder.resolve("none.db"), ONE)) {
            assertThat(database.query("SELECT text FROM notes", row -> row.getString(1)))
                    .isEmpty();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void databasesOfVersionOneOpenWhole() throws IOException {
        for (String name : List.of("accounts.db", "saves.db")) {
            try (InputStream fixture = getClass().getResourceAsStream("/databases/version-1/" + name)) {
                Files.copy(fixture, folder.resolve(name));
            }
        }
        Store store = new Store(folder, Settings.DEFAULTS, () -> Instant.EPOCH);
        Claim claim = new Claim(
                new Login("zoë", "fixture password", "", false, false, "", false),
                new Origin("127.0.0.1", true, false),
                false,
                false);
        assertThat(new Authenticator(Settings.DEFAULTS, store, InstantSource.system())
                        .identify(claim)
                        .join()
                        .registered())
                .isTrue();
        assertThat(store.accounts.hasToken("Zoë", "fixture token")).isTrue();
        assertThat(store.accounts.bans()).extracting(Ban::target).containsExactlyInAnyOrder("Griefer", "192.0.2.1");
        assertThat(store.saves.load("Zoë"))
                .containsExactly(
                        new Save("Zoë", "Knight", "{\"gold\":7}", null), new Save("Zoë", "法师", "{\"gold\":9}", null));
        store.close();
    }
}
