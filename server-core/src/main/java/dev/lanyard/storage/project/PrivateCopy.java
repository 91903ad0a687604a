package dev.lanyard.storage.project;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** A temporary folder for a build's files, where nothing changes them while this process runs them. */
public record PrivateCopy(Path folder) implements Closeable {
    private static final String PREFIX = "lanyard-build-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "([0-9]{1,18})-[0-9]+");

    /** Makes an empty one. */
    public static PrivateCopy in(Path parent) throws IOException {
        Path folder = Files.createTempDirectory(
                parent, PREFIX + ProcessHandle.current().pid() + "-");
        deleteAbandoned(parent, folder);
        return new PrivateCopy(folder);
    }

    /** Deletes the copies that ended processes have left, if they have the same owner as {@code own}. */
    static void deleteAbandoned(Path parent, Path own) {
        try (DirectoryStream<Path> all = Files.newDirectoryStream(parent, PREFIX + "*")) {
            UserPrincipal user = Files.getOwner(own);
            for (Path other : all) {
                Matcher name = NAME.matcher(String.valueOf(other.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                        && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(user)) {
                    new PrivateCopy(other).close();
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            LoggerFactory.getLogger(PrivateCopy.class).debug("Old copies are left for later: {}", e.toString());
        }
    }

    /** Returns the hash of what was written. */
    String write(String name, InputStream content) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        try (OutputStream out = Files.newOutputStream(file)) {
            return Fingerprint.copy(content, out);
        }
    }

    @Override
    public void close() {
        BuildCache.discard(folder);
    }
}
