package dev.lanyard.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OwnerOnlyTest {
    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void newFoldersAndFilesAreTheOwnersAndAFolderThatExistedStaysAsItWas() throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));

        OwnerOnly.createDirectories(folder);
        Path file = OwnerOnly.createFile(
                OwnerOnly.createDirectories(folder.resolve("a/b")).resolve("c"));

        assertThat(mode(folder)).isEqualTo("rwxr-xr-x");
        assertThat(mode(folder.resolve("a"))).isEqualTo("rwx------");
        assertThat(mode(folder.resolve("a/b"))).isEqualTo("rwx------");
        assertThat(mode(file)).isEqualTo("rw-------");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileThatExistsKeepsItsContentAndItsOwnersRights() throws IOException {
        Path file = Files.writeString(folder.resolve("saves"), "gold");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));

        assertThat(OwnerOnly.createFile(file)).hasContent("gold");
        assertThat(mode(file)).isEqualTo("r--------");
    }

    @Test
    @EnabledOnOs(OS.WINDOWS)
    void onWindowsOnlyTheOwnerAndThisUserAreOnTheAccessList() throws IOException {
        Path file = OwnerOnly.createFile(folder.resolve("saves"));

        assertThat(Files.getFileAttributeView(file, AclFileAttributeView.class).getAcl())
                .extracting(AclEntry::principal)
                .isNotEmpty()
                .isSubsetOf(
                        Files.getOwner(file),
                        file.getFileSystem()
                                .getUserPrincipalLookupService()
                                .lookupPrincipalByName(System.getProperty("user.name")));
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
