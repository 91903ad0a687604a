package dev.lanyard.supervisor;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;

/** Where Lanyard keeps this user's files. */
public final class UserFolder {
    static final boolean WINDOWS = File.separatorChar == '\\';

    private UserFolder() {}

    /** {@code LANYARD_HOME} if it is set, or else the operating system's usual place. It may not exist yet. */
    public static Path path() {
        return variable("LANYARD_HOME").orElseGet(UserFolder::usual).toAbsolutePath();
    }

    private static Path usual() {
        Path home = Path.of(System.getProperty("user.home"));
        if (WINDOWS) {
            return variable("LOCALAPPDATA")
                    .orElse(home.resolve("AppData/Local"))
                    .resolve("Lanyard");
        }
        if (System.getProperty("os.name").startsWith("Mac")) {
            return home.resolve("Library/Application Support/Lanyard");
        }
        return variable("XDG_DATA_HOME")
                .orElse(variable("HOME").orElse(home).resolve(".local/share"))
                .resolve("lanyard");
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }
}
