package dev.lanyard.storage.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassFileReaderTest {
    private static final Pattern USE = Pattern.compile(
            "(?m)^ +\\d+: (?:invoke(?!dynamic)\\w+|(?:get|put)static) .*// \\w+ (?:\\S+\\.)?\"?([^\":]+)\"?:(\\S+)$");

    private static byte[] bytesOf(String name) throws IOException {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            return in.readAllBytes();
        }
    }

    /** Between them they have both switches, wide instructions, all kinds of arithmetic, arrays and monitors. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "java.math.BigDecimal",
                "java.util.GregorianCalendar",
                "java.util.Arrays",
                "java.util.regex.Pattern",
                "java.util.concurrent.ConcurrentHashMap",
                "java.lang.Math",
                "java.text.DecimalFormat",
                "java.io.ObjectStreamClass"
            })
    void itFindsTheCallsThatJavapFinds(String name) throws IOException {
        StringWriter listing = new StringWriter();
        ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(new PrintWriter(listing), new PrintWriter(listing), "-p", "-c", name);
        List<String> expected = USE.matcher(listing.toString())
                .results()
                .map(use -> use.group(1) + use.group(2))
                .toList();

        List<String> found = ClassFileReader.read(bytesOf(name)).methods().stream()
                .flatMap(method -> method.uses().stream())
                .map(use -> use.member().name() + use.member().descriptor())
                .toList();

        // It also finds the lambdas and method references, which javap lists elsewhere.
        assertThat(expected).hasSizeGreaterThan(50);
        assertThat(found).containsSubsequence(expected);
    }

    @Test
    void aChangedByteIsAtWorstAnIOException() throws IOException {
        byte[] whole = bytesOf(ClassFileReaderTest.class.getName());
        int refused = 0;
        for (int i = 0; i < whole.length; i++) {
            byte[] changed = whole.clone();
            changed[i] = (byte) ~changed[i];
            try {
                ClassFileReader.read(changed);
            } catch (IOException expected) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
