package dev.lanyard.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.Programs;
import dev.lanyard.harness.ServeProcess;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recording of a real fight. Run with {@code -Dlanyard.replays=100} to replay it in that many fresh JVMs. */
class ReplayedArenaIT {
    @Test
    void thirtyBotsFightingReplayByteForByteAndChangedDamageShowsTheFirstDifference(@TempDir Path folder)
            throws IOException {
        String game = folder.resolve("copy").toString();
        String recording = folder.resolve("fight.lanyard").toString();
        Path home = folder.resolve("home");
        Path sources = Files.createDirectories(Path.of(game, "src/main/java/copy"));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(
                Programs.ROOT.resolve("examples/arena/src/main/java/dev/lanyard/examples/arena"))) {
            for (Path file : files) {
                // In a package of its own, or the arena on the tests' class path would be loaded instead.
                Files.writeString(
                        sources.resolve(file.getFileName()),
                        Files.readString(file).replace(Match.class.getPackageName(), "copy"));
            }
        }
        try (ServeProcess server = ServeProcess.of(game).start()) {
            server.execute(new Command.AddBots(30));
            ServeProcess.patiently()
                    .until(() -> server.output()
                                    .lines()
                                    .filter(line -> line.contains("was defeated"))
                                    .count()
                            >= 5);
            assertThat(server.execute(new Command.MarkBug("a fight", recording)).ok())
                    .isTrue();
        }

        for (int run = 0; run < Integer.getInteger("lanyard.replays", 2); run++) {
            Lanyard.Result same = Lanyard.run(home, "replay", recording);
            assertThat(same.out()).as(same.toString()).containsSubsequence("was defeated", "\nThe output is the same");
            assertThat(same.status()).isZero();
        }

        Path ball = sources.resolve("Ball.java");
        Files.writeString(ball, Files.readString(ball).replace("DAMAGE = 30", "DAMAGE = 7"));
        Lanyard.Result changed = Lanyard.run(home, "replay", recording, game);
        assertThat(changed.out())
                .containsPattern("recorded: Snapshot.*\"life\":20")
                .containsPattern("now: +Snapshot.*\"life\":43");
        assertThat(changed.status()).isEqualTo(1);
    }
}
