package dev.lanyard.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClassNamesTest {
    /** The examples and the benchmarks' games are programs of their own. */
    private static final List<String> SOURCES =
            List.of("shared/src", "server-core/src", "control-panel/src", "installers/src", ".mvn");

    @Test
    void noTwoSourceFilesHaveTheSameName() throws IOException {
        List<String> names = new ArrayList<>();
        for (String folder : SOURCES) {
            try (Stream<Path> files = Files.walk(Programs.ROOT.resolve(folder))) {
                files.map(file -> file.getFileName().toString())
                        .filter(name -> name.endsWith(".java") && !name.equals("package-info.java"))
                        .forEach(names::add);
            }
        }

        assertThat(names.stream().filter(name -> names.indexOf(name) != names.lastIndexOf(name)))
                .isEmpty();
    }
}
