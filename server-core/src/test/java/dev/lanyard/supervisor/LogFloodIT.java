package dev.lanyard.supervisor;

import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.supervisor.unruly.Unruly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LogFloodIT {
    private static final int LINES = 50_000;

    @Test
    void aFloodRotatesTheFilesAndATerminalThatNobodyReadsBlocksNothing() throws IOException {
        try (ServeProcess server = ServeProcess.of(Unruly.class)
                        .set("log.fileMb", 1)
                        .set("log.files", 2)
                        .adjust(builder -> builder.redirectOutput(ProcessBuilder.Redirect.PIPE))
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            Path logs = server.data().resolve("logs");
            patiently().until(() -> {
                ann.send(10, "what", "flood", "count", LINES);
                ann.next(11);
                return Files.exists(logs.resolve("lanyard.2.log"));
            });
            assertThat(server.execute(new Command.Stop()).ok()).isTrue();
            assertThat(server.awaitExit()).isZero();
            assertThat(logs.toFile().listFiles()).hasSize(3).allMatch(file -> file.length() <= 1 << 20);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theGameGoesOnWhileTheSupervisorIsFrozenAndEveryLineIsKeptOrCounted() throws Exception {
        try (ServeProcess server = ServeProcess.of(Unruly.class).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            Processes.signal("STOP", server.process().toHandle());
            ann.send(10, "what", "flood", "count", LINES);
            ann.next(11);
            Processes.signal("CONT", server.process().toHandle());
            server.awaitOutput("log lines were dropped");
            Path log = server.data().resolve("logs/lanyard.log");
            patiently().untilAsserted(() -> {
                long kept = Files.readAllLines(log).stream()
                        .filter(line -> line.contains("] flood "))
                        .count();
                // The few other lines of that moment may be among the dropped.
                assertThat(kept + server.status().droppedLogLines()).isBetween((long) LINES, LINES + 5L);
            });
        }
    }
}
