package dev.lanyard.game.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.HandlerStatus;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.harness.Programs;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.storage.project.GameClasses;
import dev.lanyard.testkit.TestGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Editing a game folder while it is played. */
class ReloadIT {
    private static final int RELOADS = Integer.getInteger("reload.times", 20);

    private static final String SOURCE = """
            package mine;
            import dev.lanyard.api.*;
            import java.time.Duration;

            public final class Mine implements Controller {
                @RoomType(tickMillis = 20) static final class Hall { int visits; /*field*/ }
                @Saved static final class Purse { int gold; }
                @Message(2) record Visit(int among) {}
                @Message(2) record Visited(String version, int visits, int gold, String room, int share) {}
                @Message(3) record Bell(String version) {}
                record Ring() {}

                @Handle void visit(Player player, Visit visit, Purse purse, Game game) {
                    Room<Hall> hall = game.roomWithSpace(Hall.class);
                    if (player.room().isEmpty()) {
                        player.enter(hall);
                        player.every(Duration.ofMillis(50), new Ring());
                    }
                    int share = 12 / visit.among();
                    player.send(new Visited("one", ++hall.state().visits, ++purse.gold, hall.id(), share));
                }

                @OnEvent void ring(Ring ring, Player player) { player.send(new Bell("one")); }
            }
            """;

    @TempDir
    static Path folder;

    private static void save(String source) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("src/main/java/mine")).resolve("Mine.java"), source);
    }

    private static String visit(WireClient client) {
        JsonNode reply = client.call(2, "among", 1);
        return Stream.of("version", "visits", "gold", "room")
                .map(field -> reply.path(field).asText())
                .collect(Collectors.joining(" "));
    }

    @Test
    void savedCodeIsSwappedInWithItsStateAndCodeThatCannotBeLeavesTheOldRunning(@TempDir Path scratch)
            throws IOException {
        save(SOURCE);
        try (ServeProcess server = ServeProcess.of(folder.toString()).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            assertThat(visit(ann)).isEqualTo("one 1 1 Hall-1");

            String second = SOURCE.replace("\"one\"", "\"two\"")
                    .replace("/*field*/", "String added = \"two\";")
                    .replace("new Visited(\"two\"", "new Visited(hall.state().added");
            save(second);
            ann.next(frame -> frame.path("version").asText().equals("two"));
            assertThat(visit(ann)).isEqualTo("two 2 2 Hall-1");
            assertThat(server.status().controllers())
                    .filteredOn(handler -> handler.id() == 2)
                    .extracting(HandlerStatus::hits)
                    .containsExactly(2L);

            save(second.replace("int share =", "int share =="));
            Problem problem = server.awaitStatus(status -> status.debugging().reloadProblem() != null)
                    .debugging()
                    .reloadProblem();
            assertThat(problem.errors().get(0).toString()).contains("Mine.java:19");
            assertThat(visit(ann)).isEqualTo("two 3 3 Hall-1");

            save(second.replace("String added = \"two\"", "int added").replace("hall.state().added", "\"three\""));
            assertThat(server.execute(new Command.Reload()).text()).contains("would empty", "Hall/added", "two");
            assertThat(visit(ann)).isEqualTo("two 4 4 Hall-1");

            // The planted bug is recorded, and the recording is a test that fails until the bug is fixed.
            assertThat(ann.call(2, "among", 0).get("retCode").asInt()).isEqualTo(9003);
            Path recording = scratch.resolve("bug.lanyard");
            assertThat(server.execute(new Command.MarkBug("", recording.toString()))
                            .ok())
                    .isTrue();
            save(second);
            assertThatThrownBy(() -> replay(recording)).hasMessageContaining("/ by zero");
            save(second.replace("12 / visit.among()", "12 / Math.max(1, visit.among())"));
            assertThat(replay(recording).player("ann").refusals()).isEmpty();

            server.execute(new Command.Reload());
            assertThat(ann.call(2, "among", 0).get("share").asInt()).isEqualTo(12);
            assertThat(server.status().debugging().reloadProblem()).isNull();
        }
    }

    private static TestGame replay(Path recording) {
        return TestGame.replay(GameClasses.load(folder).get(0), recording);
    }

    @Test
    void manyReloadsUnderLoadLoseNoRequestAndLeakNoClassLoader(@TempDir Path own) throws IOException {
        Files.writeString(
                Files.createDirectories(own.resolve("src/main/java/mine")).resolve("Mine.java"), SOURCE);
        try (ServeProcess server = ServeProcess.of(own.toString())
                        .set("limits.messagesPerSecond", 0)
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            for (int reload = 0; reload < RELOADS; reload++) {
                CompletableFuture<Reply> reloaded =
                        CompletableFuture.supplyAsync(() -> server.execute(new Command.Reload()));
                for (int gold = ann.call(2, "among", 1).get("gold").asInt(); !reloaded.isDone(); ) {
                    assertThat(ann.call(2, "among", 1).get("gold").asInt()).isEqualTo(++gold);
                }
                assertThat(reloaded.join().ok()).isTrue();
            }

            // The histogram collects garbage first.
            String classes = Programs.jcmd(server.child(Role.GAME).pid(), "GC.class_histogram");
            String loaders = classes.lines()
                    .filter(line -> line.contains(" dev.lanyard.storage.project.GameLoader"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Integer.parseInt(loaders.strip().split(" +", -1)[1]))
                    .as("the first and the last two")
                    .isBetween(1, 3);
        }
    }
}
