package dev.lanyard.supervisor.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DataPermissionsTest {
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theUsersOwnFilesAndFoldersKeepTheirPermissions(@TempDir Path root) throws IOException {
        Path data = root.resolve("documents");
        Path notes = openToAll(data.resolve("notes.txt"));
        Path otherLog = openToAll(data.resolve("logs/nginx.log"));
        openToAll(data.resolve("logs/lanyard.log"));
        openToAll(data.resolve("accounts.db"));
        openToAll(data.resolve("flight/1.gz"));
        openToAll(data.resolve("journal/builds"));
        openToAll(data.resolve("journal/1"));

        assertThat(DataPermissions.restrict(data, false)).isEmpty();

        assertThat(openIn(data)).containsExactlyInAnyOrder(data, notes, otherLog.getParent(), otherLog);
    }

    static Path openToAll(Path file) throws IOException {
        FileTree.write(file, new byte[0]);
        Files.setPosixFilePermissions(file.getParent(), PosixFilePermissions.fromString("rwxr-xr-x"));
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    }

    static List<Path> openIn(Path folder) throws IOException {
        List<Path> open = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.toList()) {
                if (!PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
                        .endsWith("------")) {
                    open.add(path);
                }
            }
        }
        return open;
    }
}
