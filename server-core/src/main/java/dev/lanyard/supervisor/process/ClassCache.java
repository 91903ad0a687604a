package dev.lanyard.supervisor.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A copy of an installed Lanyard's libraries, and their class archive. The archive is of a copy because Java 17 leaves
 * out every jar whose path has a space, as those in Program Files do. The installed launchers know this layout too.
 */
public record ClassCache(Path folder) {
    public Path libraries() {
        return folder.resolve("lib");
    }

    /** It is written last. */
    public Path archive() {
        return folder.resolve("lanyard.jsa");
    }

    public String classPath() {
        return libraries() + File.separator + "*";
    }

    public boolean isReady() {
        return Files.isRegularFile(archive());
    }
}
