package dev.lanyard.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs Lanyard's command line in a JVM of its own, as its launcher does. */
public final class Lanyard {
    /** Tests start many short-lived JVMs, for which the optimising compiler is only a cost. */
    static final String QUICK_JVM = "-XX:TieredStopAtLevel=1";

    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private Lanyard() {}

    public record Result(int status, String out, String err) {}

    /** The command, with {@code home} standing in for the user's folder. */
    public static ProcessBuilder command(Path home, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                QUICK_JVM,
                "-XX:+UseSerialGC",
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8",
                "-Dlanyard.games=" + System.getProperty("lanyard.games")));
        command.addAll(LibraryArchive.options());
        command.add("dev.lanyard.tools.cli.Main");
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("LANYARD_HOME", home.toString());
        builder.environment().put("LANYARD_JAVA_OPTS", QUICK_JVM);
        return builder;
    }

    /** Runs a command to its end. */
    public static Result run(Path home, String... arguments) {
        try {
            Path out = Files.createTempFile(Files.createDirectories(home), "out", ".txt");
            Path err = Files.createTempFile(home, "err", ".txt");
            Process process = command(home, List.of(arguments))
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
