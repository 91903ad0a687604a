package dev.lanyard.game.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.BreakpointEvent;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.game.recovery.Trader.Answer;
import dev.lanyard.harness.Debuggers;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game whose main loop does not come back. */
class HangsIT {
    @TempDir
    Path folder;

    private static void hang(ServeProcess server, Trader trader, String order) {
        trader.notices.clear();
        trader.send(order);
        trader.awaitNotice(Codes.GAME_PAUSED);
        assertThat(server.awaitStatus(status -> status.stuckIn().isPresent()).stuckIn())
                .contains("Guild.order");
    }

    @Test
    void anEndlessRequestIsRecordedAndIsAbortedKilledRestartedOrRunAgainOnAFix(@TempDir Path scratch)
            throws IOException {
        Guild guild = new Guild(folder);
        try (ServeProcess server = guild.server().start();
                Trader ann = new Trader(server, "ann");
                Trader bob = new Trader(server, "bob")) {
            assertThat(server.execute(new Command.Abort()).text()).contains("not stuck");
            guild.edit("\"one\"", "\"two\"");
            ServeProcess.patiently().until(() -> ann.look().version().equals("two"));
            Answer before = ann.call("bob");

            hang(server, ann, "!loop");
            bob.awaitNotice(Codes.GAME_PAUSED);
            ann.send("");
            assertThat(server.execute(new Command.State()).text()).contains("stuck in Guild.order", "ctl abort");
            RecordingFile marked = new RecordingFile(scratch.resolve("stuck.lanyard"));
            assertThat(server.execute(new Command.MarkBug("", marked.path().toString()))
                            .ok())
                    .isTrue();
            Recordings.assertSpansAReloadAndEndsAt(marked, "!loop");
            Path draft = Files.createFile(Files.createDirectories(RecordingFile.folderIn(server.data()))
                    .resolve("1-crash.lanyard.part"));
            Lanyard.Result abort = server.lanyard("ctl", "abort");
            assertThat(abort.status()).as("%s", abort).isZero();
            ann.expectSkipped();
            before = before.next();
            assertThat(ann.answer()).isEqualTo(before);
            bob.awaitNotice(Codes.GAME_RESUMED);
            RecordingFile aborted = Recordings.awaitCrash(server, 1);
            ServeProcess.patiently().until(() -> Files.notExists(draft));
            assertThat(aborted.report().note()).isEqualTo("Guild.order was aborted.");
            Recordings.assertSpansAReloadAndEndsAt(aborted, "!loop");

            // After a kill the request is tried once more, and is as stuck as before.
            hang(server, ann, "!loop");
            ann.send("");
            server.killAndAwaitRestart(Role.GAME);
            Recordings.assertSpansAReloadAndEndsAt(Recordings.awaitCrash(server, 2), "!loop");
            server.awaitStatus(status -> status.stuckIn().isPresent());
            guild.edit(Guild.LOOP, "/*fixed*/", "\"two\"", "\"three\"");
            assertThat(ann.answer()).isEqualTo(before.next().on("three"));
            assertThat(ann.answer()).isEqualTo(before.next().next().on("three"));
            assertThat(ann.notices).doesNotContain(Codes.GAME_RESTARTED).endsWith(Codes.GAME_RESUMED);
            assertThat(server.output()).containsOnlyOnce("goes on without a request");

            guild.edit("/*fixed*/", Guild.LOOP, "\"three\"", "\"four\"");
            before = ServeProcess.patiently()
                    .until(ann::look, answer -> answer.version().equals("four"));
            hang(server, ann, "!loop");
            int stale = 50;
            IntStream.range(0, stale).forEach(n -> ann.send("bob"));
            ServeProcess.patiently()
                    .until(() -> server.status().players().get(0).messagesIn() > stale);
            Reply restart = server.execute(new Command.Restart(false));
            assertThat(restart.ok()).as(restart.text()).isTrue();
            ann.expectSkipped();
            // Those that were still in the gateway are known not to have run.
            IntStream.range(0, stale).forEach(n -> ann.expectError(Codes.GAME_STOPPED, Codes.BUSY));
            assertThat(ann.look())
                    .isEqualTo(new Answer("four", before.gold(), before.orders() + 1, 1, before.taxes(), true));
            assertThat(ann.notices).contains(Codes.GAME_RESTARTED);
        }
    }

    @Test
    void anEndlessTickThatIsAbortedHoldsTheGameUntilAFixIsSavedAndAStopOnABreakpointLosesNothing() throws Exception {
        Guild guild = new Guild(folder);
        int port = ServeProcess.freePort();
        try (ServeProcess server = guild.server()
                        .set("debug.port", port)
                        .set("shutdown.gameSeconds", 2)
                        .start();
                Trader ann = new Trader(server, "ann");
                Trader bob = new Trader(server, "bob")) {
            ann.call("bob");
            Answer before = ann.call("!curse");
            server.awaitStatus(status -> status.stuckIn().equals(Optional.of("Guild.tick")));
            ann.awaitNotice(Codes.GAME_PAUSED);
            ann.send("");
            assertThat(server.execute(new Command.Abort()).ok()).isTrue();
            server.awaitStatus(status -> "Guild.tick".equals(status.debugging().heldBefore()));
            assertThat(server.execute(new Command.State()).text()).containsPattern("\"cursed\" ?: true");

            // Neither a kill nor a typo lets it run into the tick.
            server.killAndAwaitRestart(Role.GAME);
            server.awaitStatus(status -> "Guild.tick".equals(status.debugging().heldBefore()));
            guild.edit(Guild.CURSE, "typo");
            assertThat(server.awaitStatus(status -> status.debugging().reloadProblem() != null)
                            .standstill())
                    .isEqualTo("held");
            guild.edit("typo", "", "\"one\"", "\"two\"");
            assertThat(ann.answer()).isEqualTo(before.next().on("two"));
            assertThat(ann.notices).containsExactly(Codes.GAME_RESUMED);

            before = ann.call("bob");
            VirtualMachine debugger = Debuggers.attach(port);
            debugger.classesByName("guild.Guild")
                    .forEach(type -> debugger.eventRequestManager()
                            .createBreakpointRequest(
                                    type.methodsByName("order").get(0).location())
                            .enable());
            bob.send("ann");
            assertThat(debugger.eventQueue().remove(60_000)).anyMatch(BreakpointEvent.class::isInstance);
            Reply stop = server.execute(new Command.Stop());
            assertThat(stop.ok()).as(stop.text()).isTrue();
            assertThat(server.awaitExit()).isZero();
            assertThat(server.output()).doesNotContain("could not save");

            server.startAgain();
            try (Trader annAgain = new Trader(server, "ann");
                    Trader bobAgain = new Trader(server, "bob")) {
                assertThat(annAgain.look())
                        .isEqualTo(new Answer("two", before.gold(), before.orders() + 1, 1, before.taxes(), false));
                Trader.assertGoldIsConserved(List.of(annAgain, bobAgain));
            }
        }
    }
}
