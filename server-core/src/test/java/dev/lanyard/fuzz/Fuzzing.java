package dev.lanyard.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.supervisor.host.JavaCommand;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs Jazzer on each target for {@code -Dfuzz.seconds}. Its name keeps it out of the ordinary test run. */
class Fuzzing {
    /** The code whose branches and comparisons guide the search. */
    private static final String WATCHED = String.join(
            File.pathSeparator,
            "dev.lanyard.**",
            "com.fasterxml.jackson.core.json.**",
            "com.fasterxml.jackson.databind.deser.std.**",
            "io.netty.handler.codec.http.websocketx.**");

    static List<String> targets() {
        return List.of(System.getProperty("fuzz.targets", String.join(",", Targets.NAMES))
                .split(",", -1));
    }

    @ParameterizedTest
    @MethodSource("targets")
    @Timeout(value = 30, unit = TimeUnit.DAYS)
    void jazzerFindsNothing(String name) throws Exception {
        Path folder = Path.of("target", "fuzz", name).toAbsolutePath();
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        List<byte[]> seeds = Targets.named(name, folder).seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed-" + i), seeds.get(i));
        }
        Path log = folder.resolve("jazzer.log");
        ProcessBuilder command = JavaCommand.of(List.of(
                "-Xmx256m", // An input that needs more than this is a finding.
                "-XX:-OmitStackTraceInFastThrow",
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + JazzerEntry.class.getName(),
                "--target_args=" + name + " .",
                "--instrumentation_includes=" + WATCHED,
                "--custom_hook_includes=" + WATCHED,
                "--keep_going=20",
                "-max_total_time=" + Integer.getInteger("fuzz.seconds", 60),
                "-timeout=20",
                "-print_final_stats=1",
                "corpus"));
        command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process jazzer = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = jazzer.waitFor();
            assertThat(Files.readAllLines(log, ISO_8859_1))
                    .filteredOn(line -> line.startsWith("== Java Exception"))
                    .as("The findings in %s", log)
                    .isEmpty();
            assertThat(status).as("Jazzer's exit status; see %s", log).isZero();
        } finally {
            jazzer.destroyForcibly();
        }
    }
}
