package dev.lanyard.installers.smoke;

import dev.lanyard.installers.system.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Someone with an installed Lanyard, an empty home and nothing on their PATH. Closing ends what they left running. */
final class User implements AutoCloseable {
    private final Path image;
    private final Path folder;
    private final List<Run> runs = new ArrayList<>();
    private final Map<String, String> variables = new HashMap<>();

    User(Path image, Path folder) throws IOException {
        this.image = image;
        this.folder = Files.createDirectories(folder);
        variables.put("LANYARD_HOME", home().toString());
        variables.put(
                "PATH", Files.createDirectory(folder.resolve("no-programs")).toString());
    }

    Path home() {
        return folder.resolve("home");
    }

    /** The working folder. */
    Path folder() {
        return folder;
    }

    void set(String variable, String value) {
        variables.put(variable, value);
    }

    /** Runs a command that has to succeed, and returns what it printed. */
    String lanyard(String... arguments) throws IOException, InterruptedException {
        return start(Platform.current().consoleLauncher, List.of(arguments)).awaitExit(0);
    }

    Run serve(String... arguments) throws IOException {
        return start(
                Platform.current().consoleLauncher,
                onLoopback(
                        Stream.concat(Stream.of("serve"), Stream.of(arguments)).toArray(String[]::new)));
    }

    Run openPanel(String... options) throws IOException {
        return start(Platform.current().panelLauncher, onLoopback(options));
    }

    private static List<String> onLoopback(String... words) {
        return Stream.concat(Stream.of(words), Stream.of("--bind", "127.0.0.1", "--port", "0"))
                .toList();
    }

    private Run start(String launcher, List<String> arguments) throws IOException {
        Path output = folder.resolve("output-" + runs.size() + ".txt");
        ProcessBuilder builder = new ProcessBuilder(image.resolve(launcher).toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.command().addAll(arguments);
        builder.environment().keySet().removeIf(name -> name.matches("(?i)PATH|.*JAVA.*|CLASSPATH|LANG|LC_.*"));
        builder.environment().putAll(variables);
        Run run = new Run("lanyard " + String.join(" ", arguments), builder.start(), output);
        runs.add(run);
        return run;
    }

    @Override
    public void close() {
        for (Run run : runs) {
            run.process().descendants().forEach(ProcessHandle::destroyForcibly);
            run.process().destroyForcibly();
        }
    }
}
