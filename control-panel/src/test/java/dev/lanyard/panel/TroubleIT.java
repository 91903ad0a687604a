package dev.lanyard.panel;

import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.WireClient;
import dev.lanyard.panel.trouble.Trouble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.scene.control.ListView;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The panel with a game that misbehaves. */
class TroubleIT {
    private static PanelDriver panel;
    private static WireClient ann;

    @BeforeAll
    static void open(@TempDir Path folder) {
        panel = new PanelDriver(PanelDriver.trouble(folder), folder);
        ann = WireClient.loggedIn(panel.awaitRunning(), "ann");
    }

    @AfterAll
    static void close() {
        if (panel != null) {
            panel.close();
            ann.close();
        }
    }

    @Test
    void anExceptionAndAnUnknownIdAreShownUntilTheCountersAreReset() {
        ann.call(Trouble.FAIL);
        ann.call(4242);
        panel.awaitNo("#error-count", "0 errors");
        panel.click("#error-count");
        panel.see("#log", "out of fireballs", "stack");
        assertThat(panel.text(".details")).isEmpty();
        panel.click("ERROR");
        panel.see(".details", "Trouble.fail(Trouble.java");
        panel.click("Errors only");
        panel.click("All levels");

        panel.click("#go-controllers");
        panel.see("#unknown-ids", "4242");
        panel.see("#errors", "out of fireballs", "Trouble.java:");
        panel.click("#errors .table-row-cell");
        panel.see(".details", "Trouble.fail(Trouble.java");
        panel.click("Reset counters");
        panel.awaitNo(".page", "out of fireballs");
        panel.awaitNo(".page", "4242");
    }

    @Test
    void aStuckHandlerIsNamedInABannerUntilItReturns(@TempDir Path folder) throws IOException {
        Path release = folder.resolve("release");
        ann.send(Trouble.BLOCK, "untilFile", release.toString());
        panel.see("#stuck", "Trouble.block");
        Files.createFile(release);
        ann.next(Trouble.BLOCK);
        panel.awaitNo("#stuck", "Trouble.block");
    }

    @Test
    void thePanelAnswersDuringAFloodOfLinesAndCountsThoseDropped() {
        panel.click("#go-logs");
        panel.click("Clear");
        ann.call(Trouble.FLOOD, "lines", 0);
        panel.see("#log", "huge xxx");

        AtomicBoolean flooding = new AtomicBoolean(true);
        CompletableFuture<Void> flood = CompletableFuture.runAsync(() -> {
            for (int round = 0; round < 2000 && flooding.get(); round++) {
                ann.call(Trouble.FLOOD, "lines", 50_000);
            }
        });
        try {
            panel.see(".page", "flood line", "dropped");
            panel.click("#go-players");
            panel.see("#players", "ann");
            panel.click("#go-logs");
            ListView<?> log = (ListView<?>) panel.find("#log");
            assertThat(Toolkit.call(() -> log.getItems().size())).isBetween(1, 22_000);
            assertThat(flood).isNotDone();
        } finally {
            flooding.set(false);
        }
        patiently().until(flood::isDone);
        assertThat(flood).isCompleted();
        panel.click("Clear");
    }
}
