package dev.lanyard.supervisor;

import static dev.lanyard.fixtures.bank.Bank.EARN;
import static dev.lanyard.fixtures.bank.Bank.LOOK;
import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Backup;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.bank.Bank;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoreIT {
    @TempDir
    Path data;

    private static List<String> backups(ServeProcess server) {
        return server.execute(new Command.ListBackups()).detail() instanceof Detail.Backups found
                ? found.backups().stream().map(Backup::name).toList()
                : List.of();
    }

    private static int goldAfterRestart(WireClient player) {
        player.notice(Codes.GAME_RESTARTED);
        return player.call(LOOK).get("gold").asInt();
    }

    @Test
    void aBackupIsRestoredUnderConnectedPlayersAndWhenNoServerCanStart(@TempDir Path home) throws IOException {
        String replaced;
        try (ServeProcess server = ServeProcess.of(Bank.class).data(data).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ann.call(EARN, "gold", 5);
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();
            assertThat(goldAfterRestart(ann)).isEqualTo(105);
            String start = patiently()
                    .until(() -> backups(server), names -> !names.isEmpty())
                    .get(0);
            ann.call(EARN, "gold", 900);

            ProcessHandle game = server.child(Role.GAME);
            assertThat(server.execute(new Command.Restore("../saves")).text()).startsWith("There is no backup");
            assertThat(server.child(Role.GAME)).isEqualTo(game);

            Lanyard.Result restored = server.lanyard("ctl", "restore", start);
            assertThat(restored.status()).isZero();
            assertThat(goldAfterRestart(ann)).isEqualTo(105);
            replaced = backups(server).stream()
                    .filter(name -> name.endsWith("before-restore"))
                    .findFirst()
                    .orElseThrow();
            assertThat(restored.out()).contains(replaced);

            // A backup that the game refuses fails its start, and a restore is the way out of that too.
            Files.writeString(data.resolve("backups/junk.db"), "Dear diary. ".repeat(100));
            assertThat(server.execute(new Command.Restore("junk")).text()).contains("not a database");
            assertThat(server.status().phase()).isEqualTo(Phase.FAILED);
            assertThat(server.execute(new Command.Restore(start)).ok()).isTrue();
            assertThat(goldAfterRestart(ann)).isEqualTo(105);
            assertThat(server.execute(new Command.Stop()).ok()).isTrue();
        }

        Files.writeString(data.resolve("saves.db"), "Dear diary. ".repeat(100));
        try (ServeProcess server = ServeProcess.of(Bank.class).data(data).spawn()) {
            assertThat(server.awaitExit()).isOne();
            assertThat(server.output()).contains("lanyard ctl backups --data");
        }
        assertThat(Lanyard.run(home, "ctl", "backups", "--data", data.toString())
                        .out())
                .contains(replaced);
        assertThat(Lanyard.run(home, "ctl", "restore", replaced, "--data", data.toString())
                        .status())
                .isZero();
        try (ServeProcess server = ServeProcess.of(Bank.class).data(data).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            assertThat(ann.call(LOOK).get("gold").asInt()).isEqualTo(1005);
        }
    }
}
