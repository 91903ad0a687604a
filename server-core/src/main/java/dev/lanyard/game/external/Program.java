package dev.lanyard.game.external;

import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.control.ProcessTrees;
import dev.lanyard.link.logs.LineSplitter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The game's command, and every process that it starts. */
final class Program {
    private static final Logger LOG = LoggerFactory.getLogger("game");
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Process process;
    private final Parent parent;
    private final List<Thread> readers;

    /** Kept up to date, because once a process has ended, the system no longer tells what it had started. */
    private List<ProcessHandle> tree = List.of();

    Program(String command, Path folder, Map<String, String> environment, Parent parent) throws IOException {
        this.parent = parent;
        ProcessBuilder builder = File.separatorChar == '\\'
                ? new ProcessBuilder("cmd.exe", "/d", "/s", "/c", '"' + command + '"')
                : new ProcessBuilder("/bin/sh", "-c", command);
        builder.directory(folder.toFile()).environment().putAll(environment);
        process = builder.start();
        readers = List.of(log(process.getInputStream(), LOG::info), log(process.getErrorStream(), LOG::warn));
        follow();
    }

    private static Thread log(InputStream stream, Consumer<String> log) {
        return Daemons.start("output", () -> {
            // Redis clients like to print the URL that they cannot reach.
            LineSplitter lines =
                    new LineSplitter(text -> log.accept(text.replaceAll("(rediss?://)[^\\s/@]*@", "$1***@")));
            try (stream) {
                stream.transferTo(lines);
            } catch (IOException e) {
                LOG.warn("The game's output cannot be read: {}", e.toString());
            }
            lines.endLine();
        });
    }

    /** Completes with the command's exit status. */
    CompletableFuture<Integer> exit() {
        return process.onExit().thenApply(Process::exitValue);
    }

    /** Notes new processes, and tells the supervisor, which ends them if this process is killed. */
    synchronized List<ProcessHandle> follow() {
        List<ProcessHandle> now = ProcessTrees.of(
                Stream.concat(Stream.of(process.toHandle()), tree.stream()).toList());
        if (!now.equals(tree)) {
            tree = now;
            parent.send(
                    new FromChild.Spawned(now.stream().map(ProcessHandle::pid).toList()));
        }
        return now;
    }

    /** Asks them to end, by closing the standard input and where there is one by a signal, and then kills what is left. */
    void end() throws InterruptedException {
        List<ProcessHandle> asked = follow();
        IOUtils.closeQuietly(process.getOutputStream());
        asked.stream().filter(ProcessHandle::supportsNormalTermination).forEach(ProcessHandle::destroy);
        long deadline = ProcessClock.SYSTEM.nanos() + PATIENCE.toNanos();
        while (!follow().isEmpty() && ProcessClock.SYSTEM.nanos() - deadline < 0) {
            Thread.sleep(25);
        }
        ProcessTrees.kill(follow());
        for (Thread reader : readers) {
            reader.join(200);
        }
    }
}
