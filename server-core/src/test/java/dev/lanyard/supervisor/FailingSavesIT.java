package dev.lanyard.supervisor;

import static dev.lanyard.fixtures.bank.Bank.EARN;
import static dev.lanyard.fixtures.bank.Bank.LOOK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.bank.Bank;
import dev.lanyard.harness.Disk;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Codes;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

/** Ending a game whose disk is full. */
class FailingSavesIT {
    @Test
    void theHostIsToldFirstAndCanWaitOrOverrule() throws Exception {
        try (ServeProcess server = ServeProcess.of(Bank.class)
                        .set("shutdown.gameSeconds", 4)
                        .adjust(builder -> builder.command().addAll(0, List.of("env", "--default-signal")))
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            // Before the first save, so that not even SQLite's library can be unpacked.
            ProcessHandle game = server.child(Role.GAME);
            Disk.fill(game);
            ann.call(EARN, "gold", 5);
            Processes.signal("INT", server.process().toHandle());
            server.awaitOutput("Saving fails", "press Ctrl+C again");
            for (Command command : List.of(new Command.Stop(), new Command.Restart(false), new Command.Restart(true))) {
                assertThat(server.execute(command).obstacle()).isPresent();
            }
            server.awaitOutput("The journal cannot be written");
            ServeProcess.patiently()
                    .untilAsserted(() -> assertThat(server.status().alerts())
                            .satisfiesExactlyInAnyOrder(
                                    alert -> assertThat(alert).contains("Saving fails", "saves.db"),
                                    alert -> assertThat(alert).contains("The journal cannot be written")));

            FileUtils.deleteQuietly(server.data().resolve("native").toFile());
            Disk.free(game);
            server.awaitStatus(status -> status.alerts().isEmpty());
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();
            ann.notice(Codes.GAME_RESTARTED);
            assertThat(ann.call(LOOK).get("gold").asInt()).isEqualTo(105);

            Disk.fill(server.child(Role.GAME));
            ann.call(EARN, "gold", 5);
            Lanyard.Result stopped = server.lanyard("ctl", "stop", "anyway");
            assertThat(stopped.status()).isOne();
            assertThat(stopped.err()).contains("The server has stopped", "Progress was lost", "could not save");
            assertThat(server.awaitExit()).isOne();
        }
    }
}
