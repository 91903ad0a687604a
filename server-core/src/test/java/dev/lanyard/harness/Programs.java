package dev.lanyard.harness;

import static org.junit.jupiter.api.Assumptions.abort;

import dev.lanyard.supervisor.host.JavaCommand;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Programs from outside the JDK, such as Mono and Node. */
public final class Programs {
    /** The checkout. */
    public static final Path ROOT = Path.of(System.getProperty("lanyard.root"));

    private static final int PATIENCE_SECONDS = 150;

    private Programs() {}

    /** Finds a program on the PATH. Without it the test is skipped, or fails where CI=true. */
    public static String require(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(".exe", ".cmd", ".bat", "").map(ending -> new File(folder, name + ending)))
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::getPath)
                .findFirst()
                .orElseGet(() -> {
                    String problem = "This test needs " + name + ", which is not on the PATH.";
                    if (Boolean.parseBoolean(System.getenv("CI"))) {
                        throw new AssertionError(problem);
                    }
                    return abort(problem);
                });
    }

    /** Runs a diagnostic command in a JVM, and returns its report. */
    public static String jcmd(long pid, String command) {
        return run(new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                "-J" + JavaCommand.QUICK_COMPILER,
                "-J-Dsun.tools.attach.attachTimeout=" + TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS),
                "" + pid,
                command));
    }

    /** Runs a program to its end and returns what it printed. Any status but 0 fails the test, with that output. */
    public static String run(ProcessBuilder builder) {
        try {
            Path log = Files.createTempFile("lanyard test ", ".txt");
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                boolean ended = process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS);
                String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
                if (!ended || process.exitValue() != 0) {
                    throw new AssertionError(builder.command() + (ended ? " failed:\n" : " did not end:\n") + output);
                }
                return output;
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly().waitFor();
                Files.delete(log);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
