package dev.lanyard.supervisor.data;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.supervisor.host.Os;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Keeps the databases off network shares, where SQLite's locks and write-ahead log cannot be trusted. */
final class NetworkShares {
    /** The names that Linux and macOS give to such file systems. */
    private static final Pattern TYPES = Pattern.compile(
            "nfs4?|cifs|smb3|smbfs|afpfs|webdav|davfs|afs|ceph|lustre|fuse\\.(sshfs|glusterfs|rclone|gvfsd-fuse)");

    /** {@code \\server\share}, and {@code smb://server/share}, which as a path would make a folder called "smb:". */
    private static final Pattern ADDRESSES =
            Pattern.compile("(?i)(^|/)(\\\\\\\\(?![?.]\\\\[a-z]:)|(smb|cifs|nfs|afp):/)");

    private NetworkShares() {}

    /** Throws if the path is on a share, or would be once it is made. {@code what} begins the sentence. */
    static void refuse(String what, Path path, String remedy) {
        if (isShared(path.toAbsolutePath())) {
            throw new ProblemException(
                    what + " " + path + " is on a network share, where a database can be corrupted.", remedy);
        }
    }

    private static boolean isShared(Path path) {
        if (isAddress(path.toString())) {
            return true;
        }
        Path existing = path;
        while (existing.getParent() != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        try {
            Path real = existing.toRealPath();
            return Os.current() == Os.WINDOWS
                    ? isAddress(real.toString()) || isMappedDrive(real)
                    : isNetworkType(Files.getFileStore(real).type());
        } catch (IOException unknown) {
            // As in a chroot with no table of mounts. Whatever else is wrong with the path shows when it is used.
            return false;
        }
    }

    static boolean isAddress(String path) {
        return ADDRESSES.matcher(path).find();
    }

    static boolean isNetworkType(String fileSystem) {
        return TYPES.matcher(fileSystem).matches();
    }

    /** Java reports the server's own file system for these. {@code net use} names the share, in any language. */
    private static boolean isMappedDrive(Path path) throws IOException {
        String drive = path.toString().substring(0, 2);
        if (drive.equalsIgnoreCase(System.getenv("SystemDrive"))) {
            return false;
        }
        Process net = new ProcessBuilder(System.getenv("SystemRoot") + "\\System32\\net.exe", "use", drive)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        net.getOutputStream().close();
        return new String(net.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1).contains("\\\\");
    }
}
