package dev.lanyard.harness;

import dev.lanyard.supervisor.host.JavaCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs Lanyard's command line in a JVM of its own, as its launcher does. */
public final class Lanyard {
    private Lanyard() {}

    public record Result(int status, String out, String err) {}

    /** The command, with {@code home} standing in for the user's folder. */
    public static ProcessBuilder command(Path home, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(JavaCommand.QUICK_COMPILER));
        command.addAll(LibraryArchive.options());
        command.add("dev.lanyard.tools.cli.Main");
        command.addAll(arguments);
        ProcessBuilder builder = JavaCommand.of(command);
        builder.environment().put("LANYARD_HOME", home.toString());
        builder.environment().put("LANYARD_JAVA_OPTS", JavaCommand.QUICK_COMPILER);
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
