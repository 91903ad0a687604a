package dev.lanyard.panel.recordings;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Timeline;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.panel.model.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingsViewModelTest {
    private final ScriptedServer server = new ScriptedServer();
    private final CompletableFuture<Replayer.Result> replay = new CompletableFuture<>();
    private final List<Path> explored = new ArrayList<>();
    private Path folder;
    private RecordingsViewModel model;

    @BeforeEach
    void show(@TempDir Path data) throws IOException {
        folder = Files.createDirectory(data.resolve("recordings"));
        model = new RecordingsViewModel(
                server.serverModel, server.desktop, server.background, folder, file -> replay, explored::add);
        model.setShown(true);
    }

    @Test
    void aNewRecordingAppearsAsOneTimeline() throws IOException {
        write(folder.resolve("a.lanyard"), 50, "I fell through");
        server.beat(4);
        assertThat(model.timeline.rows.get())
                .map(moment -> moment.source() + ": " + moment.text())
                .containsExactly(
                        "client log: jumping",
                        "→ in: Jump (3)",
                        "game log: WARN no floor",
                        "bug report: I fell through");

        model.timeline.show.set(TimelineViewModel.Show.PROBLEMS);
        model.timeline.search.set("Arena.java");
        assertThat(model.timeline.rows.get()).map(Moment::text).containsExactly("WARN no floor");
    }

    @Test
    void aNewerRecordingTakesTheSelectionOnlyIfItWasOpenedHere() throws IOException {
        write(folder.resolve("a.lanyard"), 50, "first");
        server.beat(4);
        write(folder.resolve("b.lanyard"), 60, "second");
        server.beat(4);
        assertThat(model.selected.get()).map(Recording::note).hasValue("first");

        server.desktop.path = write(folder.resolveSibling("c.lanyard"), 40, "a teammate's");
        model.openFile();
        assertThat(model.rows.get()).map(Recording::note).containsExactly("second", "first", "a teammate's");
        assertThat(model.selected.get()).map(Recording::note).hasValue("a teammate's");
    }

    @Test
    void aDamagedFileSaysSoAndCannotBeReplayed() throws IOException {
        Files.writeString(folder.resolve("cut.lanyard"), "PK");
        server.beat(4);
        assertThat(model.timeline.empty.get()).startsWith("cut.lanyard is not a recording, or is damaged");
        assertThat(model.cannotReplay.getValue()).isTrue();
        model.explore();
        assertThat(explored).isEmpty();
    }

    @Test
    void closingAReplayStopsIt() throws IOException {
        write(folder.resolve("a.lanyard"), 50, "first");
        server.beat(4);
        model.replay();
        assertThat(model.verdict.get()).isEqualTo("Replaying a.lanyard…");
        model.closeReplay();
        assertThat(replay).isCancelled();
        assertThat(model.verdict.get()).isEmpty();
    }

    @Test
    void aDifferenceIsShownAsItWasPrinted() throws IOException {
        write(folder.resolve("a.lanyard"), 50, "first");
        server.beat(4);
        model.replay();
        replay.complete(new Replayer.Result(false, "hp 7, not 9"));
        assertThat(model.verdict.get()).contains("does not replay as recorded");
        assertThat(model.replayed.get()).map(Replayer.Result::printed).hasValue("hp 7, not 9");
    }

    @Test
    void markingAndExportingGoToTheServer() {
        server.desktop.answer = "odd";
        model.markBug();
        server.desktop.path = folder.resolve("out.zip");
        model.export();
        assertThat(server.commands)
                .containsExactly(new Command.MarkBug("odd", null), new Command.Export(server.desktop.path.toString()));
    }

    private static Path write(Path file, long time, String note) throws IOException {
        ObjectMapper json = new ObjectMapper();
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("report.json"));
            zip.write(json.writeValueAsBytes(
                    new BugReport(RecordingFile.FORMAT, time, 0, "arena", "arena.jar", "ann", note, Map.of())));
            zip.putNextEntry(new ZipEntry("timeline.json"));
            zip.write(json.writeValueAsBytes(new Timeline(
                    List.of(new Exchange(20, true, "ann", 3, "Jump", 2, 5, "handled", true, "{}")),
                    List.of(new LogLine(30, Role.GAME, Level.WARN, null, "no floor", "at Arena.java:3")),
                    List.of(new Timeline.ClientLine(10, "jumping")))));
        }
        return file;
    }
}
