package dev.lanyard.supervisor;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The JVM's archive of loaded classes, which halves each process's start and which all of them share in memory. */
final class ClassArchive {
    private ClassArchive() {}

    /** The options that use the archive named by the {@code lanyard.archive} property; none if there is none. */
    static List<String> options() {
        String archive = System.getProperty("lanyard.archive");
        if (archive == null || !Files.isRegularFile(Path.of(archive))) {
            return List.of();
        }
        // Moved to a random address, its pages would be copied into each process.
        return List.of(
                "-XX:SharedArchiveFile=" + archive, "-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0");
    }
}
