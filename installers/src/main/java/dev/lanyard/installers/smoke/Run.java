package dev.lanyard.installers.smoke;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A process started by one of the package's launchers. */
record Run(String command, Process process, Path output) {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    interface Condition {
        boolean holds() throws IOException, InterruptedException;
    }

    /** Waits for a condition, and fails at once if the process ends first. */
    void await(String what, Condition condition) throws IOException, InterruptedException {
        long start = System.nanoTime();
        boolean alive = true;
        while (!condition.holds()) {
            if (!alive || System.nanoTime() - start > PATIENCE.toNanos()) {
                throw failure("did not " + what);
            }
            alive = !process.waitFor(20, TimeUnit.MILLISECONDS);
        }
    }

    /** Waits until the log says that the server runs, and returns its port. */
    int awaitPort(Path log) throws IOException, InterruptedException {
        Pattern running = Pattern.compile("is running at 127\\.0\\.0\\.1:(\\d+)\\R");
        await("run", () -> running.matcher(text(log)).find());
        return Integer.parseInt(
                running.matcher(text(log)).results().findFirst().orElseThrow().group(1));
    }

    /** Returns what it printed. */
    String awaitExit(int status) throws IOException, InterruptedException {
        await("end", () -> !process.isAlive());
        if (process.exitValue() != status) {
            throw failure("exited with " + process.exitValue());
        }
        return text(output);
    }

    /** Empty while there is no such file. */
    static String text(Path file) throws IOException {
        return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }

    private AssertionError failure(String what) throws IOException {
        return new AssertionError(command + " " + what + ". It printed:\n" + text(output));
    }
}
