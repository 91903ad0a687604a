package dev.lanyard.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedWriter;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * A real client in a process of its own. It takes commands and prints its events, one a line, in the same words in C#
 * and JavaScript, so that one test holds both to the same behaviour.
 */
final class Puppet implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 60;

    private final Process process;
    private final BufferedWriter commands;
    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();

    Puppet(ProcessBuilder program) throws IOException {
        process = program.redirectErrorStream(true).start();
        commands = process.outputWriter(UTF_8);
        Thread reader = new Thread(() -> process.inputReader(UTF_8).lines().forEach(events::add));
        reader.setDaemon(true);
        reader.start();
    }

    Puppet tell(String... words) throws IOException {
        commands.write(String.join("\t", words) + "\n");
        commands.flush();
        return this;
    }

    /** The next event must start like this. Returns the rest of it. */
    String expect(String start) throws InterruptedException {
        String event = events.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        assertThat(event).as("the next event, followed by %s", events).startsWith(start);
        return event.substring(start.length());
    }

    /** Proves that the session works, and that no other event came first. */
    void echo(String text) throws IOException, InterruptedException {
        assertThat(tell("echo", text).expect("echoed ")).isEqualTo(text);
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
    }
}
