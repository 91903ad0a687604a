package dev.lanyard.panel.recordings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.link.control.Daemons;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.host.JavaCommand;
import dev.lanyard.tools.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs {@code lanyard replay} in a JVM of its own, since it runs the game's code. */
public record ReplayProcess(Launch launch) implements Replayer {
    private static final int MAX_OUTPUT_BYTES = 20_000;

    @Override
    public CompletableFuture<Result> replay(Path recording) {
        CompletableFuture<Result> result = new CompletableFuture<>();
        Daemons.start("panel-replay", () -> {
            try {
                result.complete(run(recording, result));
            } catch (IOException e) {
                result.complete(new Result(false, e.toString()));
            }
        });
        return result;
    }

    private Result run(Path recording, CompletableFuture<Result> result) throws IOException, InterruptedException {
        Process process = command(recording).start();
        // Changed code may loop for ever, which must not outlast the panel.
        Thread kill = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(kill);
        var unused = result.whenComplete((done, cancelled) -> process.destroyForcibly());
        try (InputStream output = process.getInputStream()) {
            // The verdict is printed last, after whatever the game prints.
            Tail tail = new Tail();
            output.transferTo(tail);
            return new Result(process.waitFor() == 0, tail.toString(UTF_8).strip());
        } finally {
            Runtime.getRuntime().removeShutdownHook(kill);
        }
    }

    private ProcessBuilder command(Path recording) {
        return JavaCommand.of(List.of(
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "replay",
                        recording.toAbsolutePath().toString(),
                        launch.argument()))
                .redirectErrorStream(true);
    }

    /** Forgets its older half whenever it is full. */
    private static final class Tail extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            if (count > MAX_OUTPUT_BYTES) {
                System.arraycopy(buf, count - MAX_OUTPUT_BYTES / 2, buf, 0, MAX_OUTPUT_BYTES / 2);
                count = MAX_OUTPUT_BYTES / 2;
            }
        }
    }
}
