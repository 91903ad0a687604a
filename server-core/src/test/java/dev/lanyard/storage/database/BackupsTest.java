package dev.lanyard.storage.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.Backup;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupsTest {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    @TempDir
    Path data;

    private final Alerts alerts = new Alerts();
    private Settings settings = Settings.DEFAULTS;
    private Instant now = Instant.parse("2030-05-06T07:08:09Z");

    /** One start and stop, an hour after the last. */
    private void run(Consumer<Store> play) {
        now = now.plusMillis(HOUR);
        Store store = new Store(data, settings, () -> now);
        try {
            store.open(alerts).join();
            CompletableFuture.runAsync(() -> play.accept(store), store.thread).join();
        } finally {
            store.close();
        }
    }

    private static Consumer<Store> save(String text) {
        return store -> {
            store.saves.add(List.of(new Save("ann", "ann", text, "text")));
            store.saves.write();
        };
    }

    private Backups backups() {
        return new Backups(data, () -> now);
    }

    private List<String> names() {
        return backups().list().stream().map(Backup::name).toList();
    }

    private String saved() {
        Store store = new Store(data, settings, () -> now);
        try {
            return store.saves.load("ann").get(0).data();
        } finally {
            store.close();
        }
    }

    private String restored(int index) {
        backups().restore(names().get(index));
        return saved();
    }

    @Test
    void aStartCopiesTheSavesAsItFoundThemAndOnlyIfTheyHaveChanged() {
        run(store -> store.backUp("nothing yet"));
        run(save("1"));
        assertThat(names()).isEmpty();

        run(save("2"));
        for (int start = 0; start < 5; start++) {
            run(store -> {});
        }
        assertThat(names()).containsExactly("20300506T100809Z-start", "20300506T110809Z-start");
        assertThat(restored(0)).isEqualTo("1");
        assertThat(restored(1)).isEqualTo("2");
    }

    @Test
    void savesThatHaveNotChangedAreNotEvenCopied() throws IOException {
        run(save("1"));
        Files.setLastModifiedTime(data.resolve("saves.db"), FileTime.fromMillis(HOUR));
        run(store -> {});
        Files.createDirectories(data.resolve("backups/backup.part/in the way of a copy"));
        run(store -> {});
        assertThat(alerts.all()).isEmpty();
        assertThat(names()).hasSize(1);
    }

    @Test
    void aBackupBeforeAChangeIsNamedForItAndHoldsTheLatestSaves() {
        run(save("1").andThen(store -> store.backUp("before @Was(\"../gold\")")).andThen(save("2")));
        assertThat(names()).containsExactly("20300506T080809Z-before-was-gold");
        assertThat(restored(0)).isEqualTo("1");
    }

    @Test
    void aDatabaseIsLentBeforeItsMigration() {
        List<String> first = List.of("CREATE TABLE notes (text TEXT)", "INSERT INTO notes VALUES ('old')");
        Path file = data.resolve("notes.db");
        Path copy = data.resolve("copy.db");
        DatabaseSchema one = new DatabaseSchema("notes", 7, List.of(first));
        try (Database database = new Database(file, one)) {
            database.update("UPDATE notes SET text = text");
        }
        List<Runnable> copying = new ArrayList<>();
        try (Database database =
                new Database(file, new DatabaseSchema("notes", 7, List.of(first, List.of("DELETE FROM notes"))))) {
            database.check(migrating -> {
                assertThat(migrating).isTrue();
                var unused = database.readSnapshot(
                        snapshot -> assertThatCode(() -> Sqlite.copy(snapshot, copy))
                                .doesNotThrowAnyException(),
                        copying::add);
            });
            assertThat(database.query("SELECT text FROM notes", row -> row.getString(1)))
                    .isEmpty();
            copying.forEach(Runnable::run);
        }
        try (Database database = new Database(copy, one)) {
            assertThat(database.query("SELECT text FROM notes", row -> row.getString(1)))
                    .containsExactly("old");
        }
    }

    @Test
    void aRestoreCanBeUndoneEvenIfTheLatestSavesWereOnlyInTheLog(@TempDir Path crash) throws IOException {
        List<String> files = List.of("saves.db", "saves.db-wal");
        run(save("1"));
        run(save("2")
                .andThen(store ->
                        files.forEach(file -> assertThatCode(() -> Files.copy(data.resolve(file), crash.resolve(file)))
                                .doesNotThrowAnyException())));
        for (String file : files) {
            Files.write(data.resolve(file), Files.readAllBytes(crash.resolve(file)));
        }
        assertThat(restored(0)).isEqualTo("1");
        assertThat(names().get(1)).endsWith("-before-restore");
        assertThat(restored(1)).isEqualTo("2");
    }

    @Test
    void damagedSavesAreNeverBackedUpByAStartAndAreKeptByARestore() throws IOException {
        run(save("1"));
        run(store -> {});
        Files.writeString(data.resolve("saves.db"), "Dear diary. ".repeat(100));
        assertThatThrownBy(() -> run(store -> {})).hasCauseInstanceOf(StoreException.class);
        assertThat(names()).hasSize(1);
        assertThat(restored(0)).isEqualTo("1");
        assertThat(data.resolve("backups").resolve(names().get(1) + ".db"))
                .content()
                .startsWith("Dear diary.");
    }

    @Test
    void aStartThatCannotBackUpGoesOnWithAnAlertAndAChangeDoesNot() throws IOException {
        run(save("1"));
        Files.createFile(data.resolve("backups"));
        run(save("2")
                .andThen(store -> assertThatThrownBy(() -> store.backUp("change"))
                        .isInstanceOf(StoreException.class)
                        .hasMessageContaining("could not be backed up")));
        assertThat(alerts.all()).singleElement().asString().contains("without this start's backup");
        assertThat(saved()).isEqualTo("2");
    }

    @Test
    void backupsStayWithinTheirLimitExceptThoseThatWereRenamed() throws IOException {
        settings = settings.with(Keys.BACKUPS_MB, 1);
        run(save("a".repeat(400_000)));
        run(save("b".repeat(400_000)));
        Files.move(data.resolve("backups/" + names().get(0) + ".db"), data.resolve("backups/demo.db"));
        for (String letter : List.of("c", "d", "e", "f")) {
            run(save(letter.repeat(400_000)));
        }
        assertThat(names()).hasSize(3).startsWith("demo");
        assertThat(restored(2)).startsWith("e");
        assertThat(restored(0)).startsWith("a");
    }

    private static void add(List<Backup> kept, String name, long time, int room) {
        Backup newest = new Backup(name, time, 1);
        kept.removeAll(
                Thinning.surplus(kept, newest, room, backup -> backup.name().equals("start")));
        kept.add(newest);
    }

    @Test
    void aYearOfStartsLeavesBackupsOfEveryAge() {
        List<Backup> kept = new ArrayList<>();
        long end = 365 * 24 * HOUR;
        for (long time = 0; time <= end; time += 6 * HOUR) {
            add(kept, "start", time, Integer.MAX_VALUE);
        }
        assertThat(kept).hasSize(Thinning.MAX_BACKUPS);
        for (long hours = 6; hours <= 90 * 24; hours *= 2) {
            long age = hours * HOUR;
            assertThat(kept).anyMatch(backup -> end - backup.time() >= age && end - backup.time() < 2 * age);
        }
    }

    @Test
    void aCrashLoopPushesOutNeitherEarlierDaysNorTheBackupBeforeAChange() {
        List<Backup> kept = new ArrayList<>();
        for (int day = 0; day < 3; day++) {
            add(kept, "start", day * 24L * HOUR, 6);
        }
        add(kept, "before-was", 48 * HOUR + 1000, 6);
        List<Backup> useful = List.copyOf(kept);
        for (int crash = 1; crash <= 500; crash++) {
            add(kept, "start", 48 * HOUR + crash * 10_000L, 6);
        }
        assertThat(kept).hasSize(6).containsAll(useful);
    }
}
