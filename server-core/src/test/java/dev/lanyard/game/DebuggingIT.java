package dev.lanyard.game;

import static dev.lanyard.fixtures.clock.Clockwork.ECHO;
import static dev.lanyard.fixtures.clock.Clockwork.SHARE;
import static dev.lanyard.fixtures.clock.Clockwork.SIT;
import static dev.lanyard.fixtures.clock.Clockwork.TICK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Status;
import dev.lanyard.admin.Timeline;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.replay.Replay;
import dev.lanyard.fixtures.clock.Clockwork;
import dev.lanyard.harness.Debuggers;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.storage.journal.JournalFolder;
import dev.lanyard.testkit.TestGame;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pausing, debugging, watching and recording a real server. */
class DebuggingIT {
    /** Run with {@code -Dlanyard.breakpointSeconds=120} for a breakpoint as long as a coffee. */
    private static final int BREAKPOINT_SECONDS = Integer.getInteger("lanyard.breakpointSeconds", 7);

    private static final int IDLE_SECONDS = 6;
    private static ServeProcess server;

    private final List<WireClient> clients = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService hearts = Executors.newSingleThreadScheduledExecutor();

    @BeforeAll
    static void serve() {
        server = ServeProcess.of(Clockwork.class)
                .set("debug.port", ServeProcess.freePort())
                .set("limits.idleSeconds", IDLE_SECONDS)
                .set("limits.messagesPerSecond", 0)
                // Segments of 1 MB.
                .set("recorder.mb", 8)
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void beat() {
        var unused =
                hearts.scheduleAtFixedRate(() -> clients.forEach(client -> send(client, 0)), 1, 1, TimeUnit.SECONDS);
    }

    @AfterEach
    void disconnect() {
        hearts.shutdownNow();
        clients.forEach(WireClient::close);
        server.awaitStatus(status -> status.players().isEmpty() && status.loop().rooms() == 0);
    }

    private static void send(WireClient client, int id, Object... fields) {
        synchronized (client) {
            client.send(id, fields);
        }
    }

    private WireClient login(String name) {
        WireClient client = WireClient.loggedIn(server.port(), name);
        clients.add(client);
        return client;
    }

    private WireClient seat(String name) {
        WireClient client = login(name);
        client.call(SIT);
        return client;
    }

    private static Reply done(Command command) {
        Reply reply = server.execute(command);
        assertThat(reply.ok()).as(reply.text()).isTrue();
        return reply;
    }

    /** Reads up to the notice of a pause, and returns the last tick before it. */
    private static JsonNode lastTickBeforePause(WireClient client, JsonNode tick) {
        JsonNode last = tick;
        for (JsonNode frame = client.next(); frame.get("retCode").asInt() != 9104; frame = client.next()) {
            last = frame.get("pid").asInt() == TICK ? frame : last;
        }
        return last;
    }

    private static JsonNode nextButHeartbeats(WireClient client) {
        return client.next(frame -> frame.get("pid").asInt() != 0);
    }

    @Test
    void aPauseFreezesTimeAndHoldsInputAndAStepRunsOneTick() {
        WireClient ann = seat("ann");
        JsonNode first = ann.next(TICK);
        done(new Command.Pause());
        lastTickBeforePause(ann, first);
        send(ann, ECHO, "n", 1);
        send(ann, ECHO, "n", 2);
        server.awaitStatus(
                status -> status.debugging().paused() && status.requests().waiting() == 2);
        login("late").notice(9104);

        done(new Command.Step());
        done(new Command.Step());
        long now = Long.parseLong(done(new Command.Step()).text().replaceAll("\\D", ""));
        JsonNode before = ann.next(frame -> frame.path("now").asLong() == now - 50);
        JsonNode stepped = nextButHeartbeats(ann);
        assertThat(stepped.get("n").asInt()).isEqualTo(before.get("n").asInt() + 1);

        done(new Command.Resume());
        assertThat(nextButHeartbeats(ann).get("retCode").asInt()).isEqualTo(9105);
        assertThat(List.of(ann.next(ECHO), ann.next(ECHO)))
                .extracting(echo -> echo.get("n").asInt())
                .containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {EventRequest.SUSPEND_ALL, EventRequest.SUSPEND_EVENT_THREAD})
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void aBreakpointPastTheIdleTimeoutDisconnectsNobodyLosesNothingAndIsFollowedByNoBurst(int policy) throws Exception {
        List<WireClient> players =
                IntStream.range(0, 8).mapToObj(n -> seat("p" + n)).toList();
        JsonNode first = players.get(0).next(TICK);
        VirtualMachine debugger = Debuggers.attach(server.status().debugging().debugPort());
        int sent = 0;
        JsonNode before;
        try {
            BreakpointRequest breakpoint = debugger.eventRequestManager()
                    .createBreakpointRequest(debugger.classesByName(Clockwork.class.getName())
                            .get(0)
                            .methodsByName("echo")
                            .get(0)
                            .location());
            breakpoint.setSuspendPolicy(policy);
            breakpoint.enable();
            players.forEach(player -> send(player, ECHO, "n", 0));
            assertThat(debugger.eventQueue().remove(60_000)).anyMatch(BreakpointEvent.class::isInstance);
            before = lastTickBeforePause(players.get(0), first);

            long until = System.nanoTime()
                    + TimeUnit.SECONDS.toNanos(policy == EventRequest.SUSPEND_ALL ? BREAKPOINT_SECONDS : 2);
            // Input at a high frame rate, for as long as the breakpoint is held.
            for (sent = 1; System.nanoTime() < until; sent++) {
                for (WireClient player : players) {
                    send(player, ECHO, "n", sent);
                }
                Thread.sleep(7);
            }
            Status held = server.status();
            assertThat(held.debugging().inDebugger()).isTrue();
            assertThat(held.phase()).isEqualTo(Phase.RUNNING);
            assertThat(held.traffic().players()).isEqualTo(8);
        } finally {
            debugger.dispose();
        }

        JsonNode after = players.get(0).next(frame -> frame.get("pid").asInt() == ECHO);
        assertThat(after.get("n").asInt(-1)).isZero();
        int ticks = before.get("n").asInt();
        for (WireClient player : players) {
            for (int n = player == players.get(0) ? 1 : 0; n < sent; ) {
                JsonNode frame = player.next();
                if (frame.get("pid").asInt() == ECHO) {
                    assertThat(frame.get("n").asInt(-1)).isEqualTo(n++);
                } else if (frame.get("pid").asInt() == TICK && frame.get("n").asInt() == ticks + 1) {
                    after = frame;
                }
            }
        }
        after = after.has("now")
                ? after
                : players.get(7)
                        .next(frame -> frame.has("now") && frame.get("n").asInt() > ticks);
        assertThat(after.get("now").asLong() - before.get("now").asLong())
                .as("game time across the breakpoint")
                .isLessThan(2000);
        server.awaitStatus(status -> !status.debugging().inDebugger());
        assertThat(server.output()).doesNotContain("has been running for");
    }

    private static Detail.Exchanges look(TrafficFilter filter) {
        return (Detail.Exchanges) done(new Command.Watch(filter)).detail();
    }

    @Test
    void theTrafficShowsWhatBecameOfEachMessageAndFiltersAtTheSource() {
        WireClient ann = seat("ann");
        WireClient bob = login("bob");
        TrafficFilter annWithoutTicks = new TrafficFilter(
                "ANN", TrafficFilter.Kinds.NONE, new TrafficFilter.Kinds(Set.of(TICK), Set.of()), true, true, false);
        look(annWithoutTicks);
        bob.call(ECHO);
        ann.call(ECHO, "n", 5);
        ann.call(ECHO, "n", "five");
        ann.call(99);
        ann.call(-7);
        ann.call(1, "loginOrOut", 3, "password", "hush");

        List<Exchange> seen = look(annWithoutTicks).exchanges();
        assertThat(seen)
                .extracting(it -> (it.incoming() ? "from " : "to ") + it.player() + " " + it.id() + " "
                        + it.outcome().replaceFirst(":.*", ""))
                .containsSubsequence(
                        "from ann 11 handled", "to ann 11 sent", "from ann 11 refused 9002", "from ann 99 refused 9001")
                .contains("from ann -7 refused 9001", "from ann 1 refused 9002")
                .hasSize(6);
        assertThat(seen.get(0).json()).isEqualTo("{\"pid\":11,\"n\":5}");
        assertThat(seen.get(0).handlerNanos()).isPositive();
        assertThat(seen.toString()).doesNotContain("hush");
    }

    @Test
    void aDeclaredMessageWithoutAHandlerIsNamedWithWhatToAdd() {
        String reason = "No handler takes Tick (id 20). Add a method to a Controller, such as"
                + " @Handle void onTick(Player player, Tick message).";
        WireClient hopeful = login("hopeful");
        look(TrafficFilter.of("hopeful"));
        assertThat(hopeful.call(TICK).get("reason").asText()).isEqualTo(reason);
        assertThat(look(TrafficFilter.of("hopeful")).exchanges())
                .extracting(Exchange::type)
                .containsExactly("Tick");
        assertThat(server.execute(new Command.SendAs("tester", TICK, "{}")).text())
                .isEqualTo(reason);
        server.awaitOutput("A message from hopeful was refused. " + reason);
        assertThat(hopeful.call(97).get("reason").asText()).isEqualTo("No handler takes id 97.");
    }

    @Test
    void aFloodIsSampledAndAProblemInItStillShows() {
        WireClient ann = WireClient.loggedIn(server.port(), "flooder");
        look(TrafficFilter.ALL);
        ann.write(WireClient.frame(ECHO).repeat(1000) + WireClient.frame(98));
        ann.next(98);
        ann.close();

        Detail.Exchanges seen = look(TrafficFilter.ALL);
        assertThat(seen.skipped())
                .isPositive()
                .isEqualTo(2001 - seen.exchanges().size());
        assertThat(seen.exchanges()).anyMatch(it -> it.id() == 98);
    }

    @Test
    void aTestPlayerSendsFromAFormAndTheGameHasCommandsOfItsOwn() {
        Detail.Offer offer = (Detail.Offer) done(new Command.Describe()).detail();
        assertThat(offer.messages().get(1).json().replaceAll("\\s", "")).isEqualTo("{\"n\":0,\"tags\":[]}");
        assertThat(offer.commands()).containsExactly(new Detail.GameCommand("give", "give PLAYER GOLD WHY"));

        done(new Command.SendAs("tester", SIT, "{}"));
        assertThat(server.execute(new Command.SendAs("tester", ECHO, "{\"n\":\"x\"}"))
                        .text())
                .contains("9002", "Field n");
        assertThat(done(new Command.State()).text()).contains("tester", "Tower-");
        assertThat(server.lanyard("ctl", "give", "tester", "3", "for", "testing")
                        .out()
                        .strip())
                .isEqualTo("tester has 15 for testing");
        assertThat(server.execute(new Command.Run("give", List.of("tester", "lots", "x")))
                        .text())
                .contains("lots", "Write: give PLAYER GOLD WHY");
        assertThat(server.execute(new Command.Run("give", List.of("nobody", "1", "x")))
                        .text())
                .contains("Nobody called nobody");
        assertThat(server.execute(new Command.Run("fly", List.of())).text()).contains("no command called fly");
        login("real");
        assertThat(server.execute(new Command.SendAs("real", SIT, "{}")).text()).contains("real player");
        done(new Command.Dismiss("tester"));
    }

    @Test
    void aLateReportReachesBackThroughPackedSegmentsAndReplays(@TempDir Path folder) {
        WireClient ann = seat("ann");
        List<String> load = List.of("x".repeat(100_000));
        JournalFolder journal = JournalFolder.in(server.data());
        // Under the 2 MB a second that the journal packs, whatever other tests have left of its burst.
        ServeProcess.patiently().pollInterval(Duration.ofMillis(125)).until(() -> {
            send(ann, ECHO, "tags", load);
            ann.next(ECHO);
            return journal.names().stream().filter(name -> name.endsWith(".gz")).count() >= 2;
        });
        RecordingFile recording = new RecordingFile(folder.resolve("late.lanyard"));
        done(new Command.MarkBug("", recording.path().toString()));

        List<Integer> sizes = new ArrayList<>();
        recording.segments(segment -> sizes.add(segment.length));
        assertThat(sizes).hasSizeGreaterThanOrEqualTo(3);
        assertThat(Replay.run(recording, new GameDefinition(List.of(Clockwork.class.getNestMembers())))
                        .difference())
                .isEmpty();
    }

    @Test
    void anExceptionAndATesterEachLeaveARecordingThatReplaysAndCanBeExported(@TempDir Path folder) throws IOException {
        WireClient ann = seat("ann");
        done(new Command.Run("give", List.of("ann", "8", "coins")));
        assertThat(ann.call(SHARE, "among", 4).get("each").asInt()).isEqualTo(5);
        assertThat(ann.call(SHARE, "among", 0).get("retCode").asInt()).isEqualTo(9003);
        server.awaitOutput("Recorded a bug report from exception");
        assertThat(ann.call(-3, "note", "it broke", "log", List.of(Map.of("text", "clicked share")))
                        .get("retCode")
                        .asInt())
                .isZero();
        assertThat(ann.call(-3, "note", "again").get("retCode").asInt()).isEqualTo(9004);
        server.awaitOutput("Recorded a bug report from ann");

        List<RecordingFile> files = RecordingFile.in(RecordingFile.folderIn(server.data()));
        assertThat(files)
                .extracting(file -> file.report().note())
                .containsExactly("it broke", "Clockwork.share threw java.lang.ArithmeticException: / by zero");
        Timeline timeline = files.get(0).timeline();
        assertThat(timeline.messages())
                .anyMatch(it -> it.player().equals("ann")
                        && it.type().equals("Share")
                        && it.outcome().startsWith("failed 9003"));
        assertThat(timeline.serverLog()).anyMatch(line -> line.text().contains("ann logged in"));
        assertThat(timeline.clientLog()).extracting(Timeline.ClientLine::text).containsExactly("clicked share");

        Lanyard.Result replay = server.lanyard("replay", files.get(0).path().toString());
        assertThat(replay.out()).contains("The output is the same", "Clockwork.share threw");
        assertThat(replay.status()).isZero();
        assertThatThrownBy(() -> TestGame.of(Clockwork.class).play(files.get(1).path()))
                .hasMessageContaining("Clockwork.share threw");

        done(new Command.Export(folder.resolve("playtest.zip").toString()));
        try (ZipFile zip = new ZipFile(folder.resolve("playtest.zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName))
                    .contains(
                            "logs/lanyard.log",
                            "recordings/" + files.get(0).path().getFileName())
                    .anyMatch(name -> name.endsWith("Clockwork.class"))
                    .noneMatch(name -> name.endsWith(".db") || name.endsWith(".toml"));
        }
    }
}
