package dev.lanyard.storage.database;

import static dev.lanyard.fixtures.bank.Bank.EARN;
import static dev.lanyard.fixtures.bank.Bank.LOOK;
import static dev.lanyard.fixtures.bank.Bank.PAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.bank.Bank;
import dev.lanyard.harness.Programs;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What was saved stays saved, whatever happens to the processes and the disk. */
class SavesIT {
    private static final int KILLS = Integer.getInteger("saves.kills", 3);

    @TempDir
    Path data;

    private ServeProcess.Builder bank() {
        return ServeProcess.of(Bank.class).data(data).set("limits.messagesPerSecond", 0);
    }

    private Connection database() throws SQLException {
        return DriverManager.getConnection(
                "jdbc:sqlite:" + data.resolve("saves.db").toUri());
    }

    private List<String> saved() throws SQLException {
        try (Connection database = database();
                Statement query = database.createStatement();
                ResultSet rows = query.executeQuery("SELECT player || ' ' || data FROM characters ORDER BY player")) {
            List<String> saves = new ArrayList<>();
            while (rows.next()) {
                saves.add(rows.getString(1));
            }
            return saves;
        }
    }

    private void seed(Save... saves) {
        Store store = new Store(data, Settings.DEFAULTS, InstantSource.system());
        store.saves.add(List.of(saves));
        store.saves.write();
        store.close();
    }

    private static long gold(WireClient client) {
        return client.call(LOOK).get("gold").asLong();
    }

    @Test
    @Timeout(value = 8, unit = TimeUnit.MINUTES)
    void killsOfBothProcessesLoseNoAcknowledgedSaveAndSplitNoTrade() throws Exception {
        Random moments = new Random(50);
        long acknowledged = 100;
        try (ServeProcess server = bank().start()) {
            for (int kill = 0; kill <= KILLS; kill++) {
                List<ProcessHandle> both = List.of(server.child(Role.GAME), server.child(Role.GATEWAY));
                try (WireClient ann = WireClient.loggedIn(server.port(), "ann");
                        WireClient bob = WireClient.loggedIn(server.port(), "bob")) {
                    assertThat(gold(ann))
                            .as("after kill %d", kill)
                            .isLessThanOrEqualTo(acknowledged)
                            .isEqualTo(200 - gold(bob));
                    if (kill == KILLS) {
                        break;
                    }
                    acknowledged = payUntilKilled(ann, both, moments);
                }
                server.awaitStatus(status -> status.phase() == Phase.RUNNING
                        && ServeProcess.process(status, Role.GATEWAY).pid()
                                != both.get(1).pid());
            }
        }
    }

    /** Keeps eight payments under way, has the processes killed among them, and returns the last acknowledged balance. */
    private static long payUntilKilled(WireClient ann, List<ProcessHandle> processes, Random moments)
            throws IOException {
        ann.write(WireClient.frame(PAY, "to", "bob").repeat(8));
        long left = 0;
        for (int payment = 0; payment < 10; payment++) {
            left = ann.call(PAY, "to", "bob").get("left").asLong();
        }
        CompletableFuture<?> killed = CompletableFuture.runAsync(
                () -> processes.forEach(ProcessHandle::destroyForcibly),
                CompletableFuture.delayedExecutor(moments.nextInt(60_000), TimeUnit.MICROSECONDS));
        try {
            for (String reply; (reply = ann.nextText()) != null; ann.send(PAY, "to", "bob")) {
                left = new ObjectMapper().readTree(reply).path("left").asLong(left);
            }
            return left;
        } catch (UncheckedIOException reset) {
            return left;
        } finally {
            killed.join();
        }
    }

    @Test
    void stoppingWithAHundredPlayersWhoseSavesAreSlowSavesThemAll() throws SQLException {
        seed(new Save("zed", "zed", "{\"gold\":1}", null));
        try (ServeProcess server = bank().set("shutdown.gameSeconds", 60).start();
                Connection lock = database();
                Statement statement = lock.createStatement()) {
            List<WireClient> players = IntStream.range(0, 100)
                    .mapToObj(n -> WireClient.loggedIn(server.port(), "p" + n))
                    .toList();
            statement.execute("BEGIN IMMEDIATE");
            players.forEach(player -> player.call(EARN, "gold", 1));

            server.process().destroy();
            server.awaitOutput("database is locked");
            statement.execute("ROLLBACK");

            players.forEach(player -> player.notice(9102));
            players.forEach(WireClient::close);
            assertThat(server.awaitExit()).isZero();
        }
        assertThat(saved()).filteredOn(save -> save.endsWith("{\"gold\":101}")).hasSize(100);
    }

    @Test
    void changesAreSavedPeriodicallyAndAnUnreadableSaveIsLoggedAndLeftAlone() throws SQLException {
        seed(
                new Save("older", "older", "{\"silver\":3}", null),
                new Save("broken", "broken", "{\"gold\":\"lots\"}", null),
                new Save("half", "half", "{\"gold\":1.5}", null));
        try (ServeProcess server = bank().set("game.saveSeconds", 1).start();
                WireClient client = new WireClient(server.port())) {
            for (String name : List.of("broken", "half")) {
                assertThat(client.login(name).get("reason").asText()).contains("saved data cannot be read");
            }
            server.awaitOutput("The save of broken cannot be read", "lots");

            assertThat(gold(client.loginAs("older")))
                    .as("the added field's initial value")
                    .isEqualTo(100);
            client.call(EARN, "gold", 1);
            ServeProcess.patiently().until(() -> saved().contains("older {\"gold\":101}"));
        }
        assertThat(saved()).startsWith("broken {\"gold\":\"lots\"}", "half {\"gold\":1.5}");
    }

    @Test
    void onAFullDiskASaveFailsUnacknowledgedAndIsWrittenWhenThereIsRoomAgain() throws Exception {
        Programs.require("prlimit");
        try (ServeProcess server = bank().start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann");
                WireClient bob = WireClient.loggedIn(server.port(), "bob")) {
            assertThat(ann.call(PAY, "to", "bob").get("left").asInt()).isEqualTo(99);
            limitFileSize(server, "1:");

            assertThat(ann.call(PAY, "to", "bob").get("problem").asText()).contains("saves.db cannot be");
            server.awaitOutput("ERROR", "saves.db cannot be");
            assertThat(gold(bob)).isEqualTo(102);

            limitFileSize(server, "unlimited:");
            server.awaitOutput("Saving works again");
            assertThat(saved()).containsExactly("ann {\"gold\":98}", "bob {\"gold\":102}");
        }
    }

    /** No file of the game process can grow, which is how a full disk looks to SQLite. */
    private static void limitFileSize(ServeProcess server, String limit) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder(
                                "prlimit", "--pid", "" + server.child(Role.GAME).pid(), "--fsize=" + limit)
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    void aDamagedDatabaseStopsTheStartAndIsNotTouched() throws IOException {
        seed(IntStream.range(0, 500)
                .mapToObj(n -> new Save("p" + n, "p" + n, "{\"gold\":1}", null))
                .toArray(Save[]::new));
        byte[] damaged = Files.readAllBytes(data.resolve("saves.db"));
        Arrays.fill(damaged, damaged.length / 2, damaged.length / 2 + 5000, (byte) 0x55);
        Files.write(data.resolve("saves.db"), damaged);

        try (ServeProcess server = bank().spawn()) {
            assertThat(server.awaitExit()).isEqualTo(1);
            assertThat(server.output()).contains("saves.db", "has not been changed");
        }
        assertThat(data.resolve("saves.db")).hasBinaryContent(damaged);
    }
}
