package dev.lanyard.installers.system;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the system's and the JDK's programs. */
public final class SystemPrograms {
    private SystemPrograms() {}

    /** Runs a command to its end, with its output as this process's. Its words are strings, paths, or lists of them. */
    public static void run(Object... words) throws IOException, InterruptedException {
        await(start(words));
    }

    public static Process start(Object... words) throws IOException {
        return new ProcessBuilder(flat(List.of(words)).toList()).inheritIO().start();
    }

    public static void await(Process process) throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw new IOException("A program failed with status " + process.exitValue() + "; it says why above.");
        }
    }

    public static Path ofJdk(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name);
    }

    private static Stream<String> flat(Object words) {
        return words instanceof List<?> list
                ? list.stream().flatMap(SystemPrograms::flat)
                : Stream.of(words.toString());
    }
}
