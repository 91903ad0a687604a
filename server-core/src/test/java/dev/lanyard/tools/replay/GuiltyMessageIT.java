package dev.lanyard.tools.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.BreakpointEvent;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.state.WorldTree;
import dev.lanyard.harness.Debuggers;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.PlantedBug;
import dev.lanyard.harness.Programs;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.supervisor.endpoint.AdminClient;
import dev.lanyard.supervisor.host.JavaCommand;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bug that throws nothing is reported two minutes and one reload later, in a copy of the starter. */
class GuiltyMessageIT {
    private static final String GOLD = "Players/*/Purse/gold";

    @TempDir
    static Path folder;

    private static PlantedBug bug;
    private static Path game;
    private static Path report;
    private static ServeProcess server;
    private static WireClient ann;

    @BeforeAll
    static void play() throws IOException {
        bug = new PlantedBug(folder.resolve("game"));
        game = bug.game;
        report = folder.resolve("report.lanyard");
        // Ann sends no heartbeats, and is silent while the other tests run.
        server = ServeProcess.of(game.toString()).set("limits.idleSeconds", 600).start();
        ann = WireClient.loggedIn(server.port(), "ann");
        bug.play(ann, new AdminClient(server.data()));
        assertThat(server.execute(new Command.MarkBug("Gold is negative", report.toString()))
                        .ok())
                .isTrue();
    }

    @AfterAll
    static void stop() {
        ann.close();
        server.close();
    }

    @Test
    void theCommandLineLeadsFromTheReportToTheGuiltyMessage() throws IOException {
        Lanyard.Result watched = server.lanyard("replay", report.toString(), "--watch", GOLD, "--when", "< 0");
        Lanyard.Result before = server.lanyard("replay", report.toString(), "--at", "-30");

        assertThat(watched.out().lines())
                .as(watched.err())
                .singleElement()
                .asString()
                .contains("Players/ann/Purse/gold  8 -> -9  ann  MyGame.say  Say ", "one word too many");
        JsonNode state = new ObjectMapper().readTree(before.out());
        assertThat(WorldTree.of(state).at("/Players/ann/Purse/gold").asInt()).isEqualTo(-9);
        assertThat(state.get("now").asLong()).isLessThan(120_000);
    }

    @Test
    void aPlainReplayShowsLogLinesThatWereAddedSince() throws IOException {
        bug.edit("game.everyone()", "game.log().warn(\"gold is \" + purse.gold);\ngame.everyone()");

        Lanyard.Result replayed = server.lanyard("replay", report.toString());

        assertThat(replayed.out())
                .contains("INFO ann says where is my gold?", "WARN gold is -9", "The output is the same")
                .doesNotContain("one word too many");
    }

    @Test
    void codeFromElsewhereRunsOnlyAfterTheUserAgrees(@TempDir Path otherUser) {
        Lanyard.Result refused = Lanyard.run(otherUser, "replay", report.toString(), "--watch", GOLD);
        Lanyard.Result agreed = Lanyard.run(otherUser, "replay", report.toString(), "--watch", GOLD, "--trust");

        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains("not built or run by you", "--trust");
        assertThat(agreed.out()).contains("8 -> -9");
    }

    @Test
    void theGuiltyEventOfARunningGameCanBeDebuggedAndSavedAsATest(@TempDir Path classes) throws Exception {
        List<ProcessHandle> others = ProcessHandle.current().children().toList();
        List<ProcessHandle> started;
        try (Past past = PastProcess.opener(game.toString()).journal(server.data())) {
            // The server has a user folder of its own, so its builds are from elsewhere.
            Past.Span span = past.span();
            assertThat(span.question()).isNotNull();
            assertThatThrownBy(() -> past.state(0)).isInstanceOf(ProblemException.class);
            past.agree();
            assertThat(span.marks()).extracting(Past.Mark::kind).contains(Past.Mark.Kind.JOIN, Past.Mark.Kind.RELOAD);
            List<Past.ValueChange> found = new CopyOnWriteArrayList<>();
            past.changes(GOLD, "< 0", found::addAll).join();
            long guilty = found.get(0).at().position();
            assertThat(past.rows(span.last().position(), "ann says one word", 9, 9))
                    .extracting(row -> row.at().position())
                    .containsExactly(guilty);

            assertThat(requestAtBreakpoint(past.debug(guilty))).isEqualTo("\"one word too many\"");
            server.execute(new Command.MarkBug("Again", null));
            Past.Span grown = past.span();
            assertThat(grown.last().position()).isGreaterThan(span.last().position());
            assertThat(grown.marks()).last().extracting(Past.Mark::text).isEqualTo("host: Again");
            run(past.saveAsTest(guilty, game), classes);
            started = ProcessHandle.current()
                    .children()
                    .filter(child -> !others.contains(child))
                    .toList();
            assertThat(started).isNotEmpty();
        }
        ServeProcess.patiently().until(() -> started.stream().noneMatch(ProcessHandle::isAlive));
    }

    @Test
    void aReplayProcessThatEndsIsReplacedAndTheUserIsNotAskedAgain() {
        List<ProcessHandle> others = ProcessHandle.current().children().toList();
        try (Past past = PastProcess.opener(game.toString()).recording(report)) {
            past.agree();
            String state = past.state(Long.MAX_VALUE);

            ProcessHandle replay = ProcessHandle.current()
                    .children()
                    .filter(child -> !others.contains(child))
                    .findFirst()
                    .orElseThrow();
            replay.destroyForcibly();
            replay.onExit().join();

            ServeProcess.patiently()
                    .ignoreException(ProblemException.class)
                    .until(() -> past.state(Long.MAX_VALUE).equals(state));
            assertThatThrownBy(() ->
                            past.changes("Players/nobody", "", found -> {}).join())
                    .hasMessageContaining("never was anything");
        }
    }

    private static String requestAtBreakpoint(int port) throws Exception {
        VirtualMachine debugger = Debuggers.attach(port);
        try {
            debugger.eventRequestManager()
                    .createBreakpointRequest(debugger.classesByName("mygame.MyGame")
                            .get(0)
                            .methodsByName("say")
                            .get(0)
                            .location())
                    .enable();
            BreakpointEvent hit = (BreakpointEvent)
                    debugger.eventQueue().remove(60_000).iterator().next();
            PlantedBug.say(ann, "the playtest goes on");
            ObjectReference say =
                    (ObjectReference) hit.thread().frame(0).getArgumentValues().get(0);
            return say.getValue(say.referenceType().fieldByName("text")).toString();
        } finally {
            debugger.dispose();
        }
    }

    /** As its author would: with an assertion added, in the game's folder, on the code that has the fix. */
    private static void run(Path test, Path classes) throws IOException {
        try (ZipFile recording = new ZipFile(
                game.resolve("src/test/resources/recorded-1.lanyard").toFile())) {
            assertThat(recording.stream().map(ZipEntry::getName)).noneMatch(name -> name.startsWith("builds/"));
        }
        Files.writeString(test, Files.readString(test).replaceFirst("// Assert here.*", """
                                System.out.println("gold " + game.player("ann").player().state(MyGame.Purse.class).gold
                                        + " after " + game.player("ann").last(MyGame.Said.class).text());
                                }
                                public static void main(String[] none) {
                                    new Recorded1Test().theRecordedEventsRunOnTodaysCode();
                                """));
        String classPath = classes + File.pathSeparator + System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                classPath,
                                "-d",
                                classes.toString(),
                                bug.source.toString(),
                                test.toString()))
                .isZero();
        assertThat(Programs.run(
                        JavaCommand.brief(classPath, "mygame.Recorded1Test").directory(game.toFile())))
                .contains("gold 10 after one word too many");
    }
}
