package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.binary.BinaryPlayground;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProtocolChangeIT {
    @Test
    void aGameThatIsRestartedInTheOtherProtocolDisconnectsItsClientsAndServesNewOnesAndBots(
            @TempDir Path game, @TempDir Path lists) throws IOException {
        try (ServeProcess server = ServeProcess.of(
                                Fixtures.game(Playground.class, game).toString())
                        .adjust(serve -> serve.directory(lists.toFile()))
                        .childOption("-Xlog:class+load:file=%p.txt")
                        .start();
                WireClient old = new WireClient(server.port())) {
            old.login("ann", "resume", true);
            old.call(ECHO);
            for (Role role : List.of(Role.GATEWAY, Role.GAME)) {
                assertThat(Files.readString(lists.resolve(server.child(role).pid() + ".txt")))
                        .as("the classes that a JSON game has loaded")
                        .contains("JsonProtocol")
                        .doesNotContain("com.google.protobuf");
            }

            org.apache.commons.io.file.PathUtils.cleanDirectory(game);
            Fixtures.game(BinaryPlayground.class, game);
            server.killAndAwaitRestart(Role.GAME);
            old.notice(Codes.GAME_RESUMED);
            assertThat(old.call(ECHO).get("rejoined").asBoolean())
                    .as("a crash goes on with the code that ran")
                    .isFalse();
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();

            assertThat(old.notice(9101).get("reason").asText()).contains("changed its protocol to protobuf");
            assertThat(old.nextText()).isNull();
            try (WireClient fresh = Dialects.PROTOBUF.connect(server.port()).loginAs("ann")) {
                assertThat(fresh.call(ECHO).get("rejoined").asBoolean()).isFalse();
            }

            // A bot sends this request only when it has understood an echo.
            server.execute(new Command.AddBots(2));
            server.awaitStatus(status -> status.controllers().stream()
                    .anyMatch(handler -> handler.id() == Playground.REFUSE && handler.hits() > 2));
        }
    }
}
