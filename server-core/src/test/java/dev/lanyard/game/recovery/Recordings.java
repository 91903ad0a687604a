package dev.lanyard.game.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Exchange;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.harness.ServeProcess;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Looks into what a server has recorded. */
final class Recordings {
    private Recordings() {}

    /** Waits until there are so many recordings of crashes, and returns the last. */
    static RecordingFile awaitCrash(ServeProcess server, int count) {
        return ServeProcess.patiently()
                .until(
                        () -> RecordingFile.in(RecordingFile.folderIn(server.data())).stream()
                                .filter(file -> file.report().source().equals("crash"))
                                .toList(),
                        files -> files.size() == count)
                .get(0);
    }

    static void assertSpansAReloadAndEndsAt(RecordingFile recording, String order) {
        assertThat(recording.index().stream().map(RecordingFile.Part::build).distinct())
                .hasSizeGreaterThan(1);
        assertEndsAt(recording, order);
    }

    static void assertEndsAt(RecordingFile recording, String order) {
        List<Exchange> messages = recording.timeline().messages();
        assertThat(messages.get(messages.size() - 1).json()).contains(order);
    }

    /** The segments, unpacked, with a character for each byte. */
    static String segmentsOf(RecordingFile recording) throws IOException {
        StringBuilder all = new StringBuilder();
        try (ZipFile zip = new ZipFile(recording.path().toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().startsWith("segments/")) {
                    all.append(text(entry.getName(), zip.getInputStream(entry)));
                }
            }
        }
        return all.toString();
    }

    /** The same of all that is in the journal's folder. */
    static String journalOf(ServeProcess server) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(server.data().resolve("journal"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(text(file.toString(), Files.newInputStream(file)));
            }
        }
        return all.toString();
    }

    private static String text(String name, InputStream bytes) throws IOException {
        try (InputStream in = name.endsWith(".gz") ? new GZIPInputStream(bytes) : bytes) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }
}
