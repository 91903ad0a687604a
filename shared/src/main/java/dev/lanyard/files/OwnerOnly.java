package dev.lanyard.files;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;
import java.util.stream.Stream;

/** Makes files and folders that only their owner can use: by their mode on Unix, and by their access list on Windows. */
public final class OwnerOnly {
    private static final Set<PosixFilePermission> FILE = PosixFilePermissions.fromString("rw-------");
    private static final Set<PosixFilePermission> FOLDER = PosixFilePermissions.fromString("rwx------");

    private OwnerOnly() {}

    /** Makes a folder and its missing parents. Those that exist stay as they are, since they may hold other files. */
    public static Path createDirectories(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return folder;
        }
        if (hasModes(folder)) {
            return Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(FOLDER));
        }
        restrict(Files.createDirectories(folder));
        return folder;
    }

    /** Makes an empty file in a folder that exists, or restricts the file that is there and keeps its content. */
    public static Path createFile(Path file) throws IOException {
        try {
            if (hasModes(file)) {
                return Files.createFile(file, PosixFilePermissions.asFileAttribute(FILE));
            }
            Files.createFile(file);
        } catch (FileAlreadyExistsException present) {
            // It may be from a Lanyard that left its files open to all.
        }
        restrict(file);
        return file;
    }

    /**
     * Takes a file or a folder away from other users, if it exists. It is not opened, so no lock on it is lost.
     *
     * @return false if that cannot be done, as on a FAT drive or with another user's file
     */
    public static boolean restrict(Path path) {
        try {
            if (hasModes(path)) {
                Set<PosixFilePermission> mode = Files.getPosixFilePermissions(path);
                if (mode.retainAll(FOLDER)) {
                    Files.setPosixFilePermissions(path, mode);
                }
            } else {
                replaceAccessList(path);
            }
            return true;
        } catch (IOException e) {
            return e instanceof NoSuchFileException;
        }
    }

    private static boolean hasModes(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    private static void replaceAccessList(Path path) throws IOException {
        AclFileAttributeView access = Files.getFileAttributeView(path, AclFileAttributeView.class);
        // What is made "as administrator" belongs to a group, and its maker must still get in when not elevated.
        UserPrincipal user = path.getFileSystem()
                .getUserPrincipalLookupService()
                .lookupPrincipalByName(System.getProperty("user.name"));
        Set<AclEntryFlag> inherited =
                Files.isDirectory(path) ? Set.of(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT) : Set.of();
        access.setAcl(Stream.of(access.getOwner(), user)
                .distinct()
                .map(principal -> AclEntry.newBuilder()
                        .setType(AclEntryType.ALLOW)
                        .setPrincipal(principal)
                        .setPermissions(AclEntryPermission.values())
                        .setFlags(inherited)
                        .build())
                .toList());
    }
}
