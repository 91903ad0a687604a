package dev.lanyard.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Phase;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoppedGameRecordingIT {
    private static final String SOURCE = """
            import dev.lanyard.api.*;

            public final class Mine implements Controller {
                @Message(2) record Ping() {}
                @Message(2) record Pong() {}
                @OnStart void start() { /*start*/ }
                @Handle void ping(Player player, Ping ping) { player.send(new Pong()); }
            }
            """;

    @Test
    void markBugWorksWhileTheGameIsDown(@TempDir Path game, @TempDir Path scratch) throws IOException {
        Path source = Files.writeString(
                Files.createDirectories(game.resolve("src/main/java")).resolve("Mine.java"), SOURCE);
        try (ServeProcess server = ServeProcess.of(game.toString())
                        .set("debug.reloadOnSave", false)
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ann.call(2);
            Files.writeString(source, SOURCE.replace("/*start*/", "throw new IllegalStateException();"));
            server.execute(new Command.Restart(false, false));
            assertThat(server.status().phase()).isEqualTo(Phase.FAILED);

            RecordingFile recording = new RecordingFile(scratch.resolve("down.lanyard"));
            assertThat(server.execute(new Command.MarkBug("", recording.path().toString()))
                            .ok())
                    .isTrue();

            assertThat(recording.timeline().messages())
                    .extracting(Exchange::type)
                    .containsExactly("Ping", "Pong");
            assertThat(server.lanyard("replay", recording.path().toString(), game.toString())
                            .out())
                    .contains("The output is the same");
        }
    }
}
