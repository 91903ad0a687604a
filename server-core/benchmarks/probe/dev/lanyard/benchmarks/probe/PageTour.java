package dev.lanyard.benchmarks.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.stage.Window;

/** A Java agent that opens the panel's live pages in turn, and times how long the JavaFX thread keeps work waiting. */
public final class PageTour {
    private static final List<String> PAGES = List.of("overview", "logs", "players", "controllers", "traffic", "state");
    private static final long PAUSE_MILLIS = 5;

    private PageTour() {}

    /** Takes {@code SECONDS:FILE}, and writes each page's longest wait in milliseconds there, as JSON. */
    public static void agentmain(String arguments) throws IOException, InterruptedException {
        String[] parts = arguments.split(":", 2);
        long nanosPerPage = TimeUnit.SECONDS.toNanos(Long.parseLong(parts[0])) / PAGES.size();
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (String page : PAGES) {
            long end = System.nanoTime() + nanosPerPage;
            long worst = nanosToRun(() -> open(page));
            do {
                Thread.sleep(PAUSE_MILLIS);
                worst = Math.max(worst, nanosToRun(() -> {}));
            } while (System.nanoTime() - end < 0);
            json.add("\"" + page + "\":" + worst / 1e6);
        }
        Files.writeString(Path.of(parts[1]), json.toString());
    }

    private static void open(String page) {
        Window.getWindows().stream()
                .map(window -> (Button) window.getScene().lookup("#go-" + page))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The panel has no page called " + page))
                .fire();
    }

    private static long nanosToRun(Runnable work) {
        long start = System.nanoTime();
        CompletableFuture.runAsync(work, Platform::runLater)
                .orTimeout(1, TimeUnit.MINUTES)
                .join();
        return System.nanoTime() - start;
    }
}
