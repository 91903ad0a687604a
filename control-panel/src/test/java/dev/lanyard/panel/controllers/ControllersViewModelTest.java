package dev.lanyard.panel.controllers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.HandlerStatus;
import dev.lanyard.admin.Role;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.ScriptedServer;
import dev.lanyard.panel.model.ServerModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControllersViewModelTest {
    private final ScriptedServer server = new ScriptedServer();
    private final ControllersViewModel model =
            new ControllersViewModel(server.serverModel, server.desktop, server.background, error -> {});

    @Test
    void theSparklineCoversTheTimeWhenThePageWasHidden() {
        for (long hits : new long[] {0, 10, 40}) {
            server.handlers = List.of(handler("", hits));
            server.tick();
        }
        assertThat(model.rows.get()).isEmpty();
        model.setShown(true);
        assertThat(model.rows.get().get(0).rate().values()).containsExactly(0.0, 0.0, 10.0, 10.0, 30.0);
    }

    @Test
    void theLastFiguresOutlastTheGameAndAreMarkedUntilAnotherRuns() {
        DistinctError error = new DistinctError("Arena.move", "Table.java:42", "boom", "", 1, 0);
        server.errors = List.of(error);
        for (long hits : new long[] {0, 10}) {
            server.handlers = List.of(handler("", hits));
            server.tick();
        }
        long lastRead = server.time;
        server.handlers = List.of();
        server.errors = List.of();
        server.time += 2 * ServerModel.HISTORY_MILLIS;
        server.tick();

        model.setShown(true);
        assertThat(model.staleNote.get()).contains("before it stopped", Format.time(lastRead));
        assertThat(model.rows.get()).extracting(HandlerRow::status).containsExactly(handler("", 10));
        assertThat(model.rows.get().get(0).rate().latest()).isEqualTo(10);
        model.search.set("table.java");
        assertThat(model.errors.get()).containsExactly(error);

        server.processes = List.of(ScriptedServer.process(Role.GAME, 2, 0));
        server.tick();
        assertThat(model.staleNote.get()).isEmpty();
        assertThat(model.errors.get()).isEmpty();
    }

    @Test
    void aGameThatHasNeverRunLeavesNoFiguresToMark() {
        model.setShown(true);
        server.tick();
        assertThat(model.staleNote.get()).isEmpty();
    }

    @Test
    void exportedTextCannotBecomeAFormulaOrBreakItsCell(@TempDir Path folder) throws IOException {
        server.handlers = Stream.of("=1+1", "\t@x", "a,\"b\"가")
                .map(room -> handler(room, 5))
                .toList();
        server.tick();
        model.setShown(true);
        server.desktop.path = folder.resolve("out.csv");
        model.export(model.rows.get());
        assertThat(Files.readAllLines(server.desktop.path))
                .hasSize(4)
                .endsWith(
                        "3,\"Arena\",\"move\",\"Handle\",\"'=1+1\",5,0,0,0,1,2,3,4,5",
                        "3,\"Arena\",\"move\",\"Handle\",\"'\t@x\",5,0,0,0,1,2,3,4,5",
                        "3,\"Arena\",\"move\",\"Handle\",\"a,\"\"b\"\"가\",5,0,0,0,1,2,3,4,5");
    }

    @Test
    void anExportThatFailsSaysWhere(@TempDir Path folder) {
        server.desktop.path = folder.resolve("missing/out.csv");
        model.export(List.of());
        assertThat(server.desktop.warnings).singleElement().asString().contains("Could not save", "out.csv");
    }

    private static HandlerStatus handler(String room, long hits) {
        return new HandlerStatus(3, "Arena", "move", "Handle", room, hits, 0, 0, 1, 2, 3, 4, 5);
    }
}
