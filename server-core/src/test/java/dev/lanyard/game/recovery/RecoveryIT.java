package dev.lanyard.game.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.DroppedPlayer;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.game.recovery.Trader.Answer;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.RedisServer;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.storage.database.Accounts;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A match through the end of its processes. {@code -Drecovery.kills=20} is the long form. */
class RecoveryIT {
    private static final int KILLS = Integer.getInteger("recovery.kills", 1);
    private static final String PASSWORD = "a long password";

    @TempDir
    Path folder;

    static List<Dialect> protocols() {
        return List.of(Dialect.JSON, Dialect.protobuf(dev.lanyard.fixtures.binary.Messages.getDescriptor()));
    }

    @ParameterizedTest
    @MethodSource("protocols")
    void eachRequestTakesEffectOnceThroughKillsAndOneThatEndsTheGameTwiceIsSkippedAndRecorded(Dialect dialect)
            throws IOException {
        Guild guild = new Guild(folder, dialect);
        try (ServeProcess server = guild.server().set("game.memoryMb", 96).start();
                Trader ann = new Trader(server, dialect, "ann", "password", PASSWORD, "register", true);
                Trader bob = new Trader(server, dialect.overWebSocket(), "bob")) {
            ann.call("bob");
            guild.edit("\"one\"", "\"two\"");
            ServeProcess.patiently().until(() -> ann.look().version().equals("two"));

            // Running out of memory is the same in both protocols, so each has one trouble.
            String trouble = dialect.isJson() ? "!heap" : "!exit";
            Answer before = ann.look();
            ann.send("");
            ann.send(trouble);
            ann.send("");
            assertThat(ann.answer()).isEqualTo(before.next());
            ann.expectSkipped();
            assertThat(ann.answer()).isEqualTo(before.next().next());
            assertThat(ann.notices).startsWith(Codes.GAME_PAUSED).endsWith(Codes.GAME_RESUMED);
            assertThat(ServeProcess.process(server.status(), Role.GAME).restarts())
                    .isEqualTo(2);
            server.awaitOutput("Recorded the end of the last game process");
            RecordingFile recording =
                    RecordingFile.in(RecordingFile.folderIn(server.data())).get(0);
            assertThat(recording.report().note()).contains("Guild.order");
            Recordings.assertSpansAReloadAndEndsAt(recording, trouble);

            Trader.tradeThrough(
                    () -> IntStream.range(0, KILLS).forEach(kill -> server.killAndAwaitRestart(Role.GAME)), ann, bob);

            assertThat(server.status().disconnects()).isEmpty();
            server.killAll();
            List<String> tokens = List.of(ann.tokens.get(0), bob.tokens.get(0));
            List<String> digests = tokens.stream().map(Accounts::digest).toList();
            assertThat(Recordings.journalOf(server))
                    .contains(digests)
                    .doesNotContain(tokens)
                    .doesNotContain(PASSWORD);
            assertThat(Recordings.segmentsOf(recording))
                    .contains(trouble)
                    .doesNotContain(tokens)
                    .doesNotContain(digests)
                    .doesNotContain(PASSWORD, "127.0.0.1");
        }
    }

    @Test
    void theWorldIsBackAfterAllProcessesOrTheSupervisorAloneAreKilledAndMovesToCodeThatWasEditedMeanwhile()
            throws IOException {
        Guild guild = new Guild(folder);
        try (ServeProcess server =
                        guild.server().set("shutdown.gameSeconds", 120).start();
                Trader ann = new Trader(server, "ann", "password", PASSWORD, "register", true);
                Trader bob = new Trader(server, "bob");
                WireClient cannotResume = WireClient.loggedIn(server.port(), "cat")) {
            bob.call("ann");
            Answer before = ann.call("bob");

            server.killAll();
            guild.edit("\"one\"", "\"two\"", "int taxes;", "@Was(\"taxes\") int dues;", "vault.taxes", "vault.dues");
            server.startAgain();
            ann.resume(server);
            assertThat(ann.look()).isEqualTo(before.next().on("two"));
            server.awaitStatus(status ->
                    status.dropped().stream().map(DroppedPlayer::name).toList().equals(List.of("bob")));
            bob.resume(server);
            before = bob.call("ann");

            server.process().destroyForcibly();
            server.startAgain();
            ann.resume(server);
            bob.resume(server);
            assertThat(bob.look()).isEqualTo(before.next());

            // A game that is stuck outlives its supervisor, and could still write to the journal.
            before = bob.look();
            try (Trader dan = new Trader(server, "dan")) {
                dan.send("!loop");
                dan.awaitNotice(Codes.GAME_PAUSED);
            }
            ProcessHandle orphan = server.child(Role.GAME);
            server.process().destroyForcibly();
            server.spawnAgain().awaitOutput("Waiting for the game process of an earlier server");
            assertThat(server.status().phase()).isEqualTo(Phase.STARTING);
            orphan.destroyForcibly();
            server.awaitRunning();
            ann.resume(server);
            bob.resume(server);
            assertThat(bob.look()).isEqualTo(before.next());
            Trader.assertGoldIsConserved(List.of(ann, bob));

            before = ann.call("bob");
            assertThat(server.execute(new Command.Stop()).ok()).isTrue();
            server.startAgain();
            try (Trader again = new Trader(server, "ann", "password", PASSWORD)) {
                assertThat(again.look())
                        .isEqualTo(new Answer("two", before.gold(), before.orders() + 1, 1, before.taxes(), false));
            }
            assertThat(server.output()).doesNotContain("cannot be recovered", "Not reloaded");
        }
    }

    @Test
    void overRedisTheRequestsOfTwoGatewaysTakeEffectOnceThroughKillsOfTheGameAndOfItsWholeNode() throws IOException {
        Guild guild = new Guild(folder);
        try (RedisServer redis = new RedisServer().start();
                ServeProcess game = guild.server()
                        .only(Role.GAME)
                        .set("bus.redis", redis.url())
                        .spawn();
                ServeProcess east = guild.server()
                        .only(Role.GATEWAY)
                        .set("bus.redis", redis.url())
                        .spawn();
                ServeProcess west = guild.server()
                        .only(Role.GATEWAY)
                        .set("bus.redis", redis.url())
                        .spawn()) {
            List.of(game, east, west).forEach(ServeProcess::awaitRunning);
            try (Trader ann = new Trader(east, "ann");
                    Trader bob = new Trader(west, "bob")) {
                Trader.tradeThrough(
                        () -> {
                            IntStream.range(0, KILLS).forEach(kill -> game.killAndAwaitRestart(Role.GAME));
                            game.killAll();
                            game.startAgain();
                        },
                        ann,
                        bob);

                Answer before = ann.look();
                bob.send("!exit");
                bob.expectSkipped();
                assertThat(ann.look()).isEqualTo(before.next());
            }
        }
    }
}
