package dev.lanyard.supervisor.host;

import java.nio.file.Path;
import java.util.Optional;

/** Where Lanyard keeps this user's files. The folders may not exist yet. */
public final class UserFolder {
    private UserFolder() {}

    /** {@code LANYARD_HOME} if it is set, or else the operating system's usual place. */
    public static Path path() {
        return variable("LANYARD_HOME")
                .orElseGet(UserFolder::usual)
                .toAbsolutePath()
                .normalize();
    }

    /** Whether this is one of the data folders that Lanyard chooses by itself. */
    public static boolean holds(Path data) {
        return games().equals(data.getParent()) || gateways().equals(data.getParent());
    }

    public static Path games() {
        return path().resolve("games");
    }

    /** Holds the data folders of games that play on from a recording. */
    public static Path scratch() {
        return path().resolve("scratch");
    }

    public static Path gateways() {
        return path().resolve("gateways");
    }

    /** Lists the builds that may run unasked. It is in no data folder, since those are copied from other people. */
    public static Path trustedBuilds() {
        return path().resolve("trusted-builds");
    }

    /** The place for what can be made again. */
    public static Path cache() {
        Os os = Os.current();
        if (os == Os.WINDOWS || variable("LANYARD_HOME").isPresent()) {
            return path().resolve("cache");
        }
        return os == Os.MAC
                ? home().resolve("Library/Caches/Lanyard")
                : variable("XDG_CACHE_HOME").orElse(home().resolve(".cache")).resolve("lanyard");
    }

    private static Path usual() {
        return switch (Os.current()) {
            case WINDOWS ->
                variable("LOCALAPPDATA")
                        .orElse(Path.of(System.getProperty("user.home"), "AppData/Local"))
                        .resolve("Lanyard");
            case MAC -> home().resolve("Library/Application Support/Lanyard");
            case LINUX ->
                variable("XDG_DATA_HOME").orElse(home().resolve(".local/share")).resolve("lanyard");
        };
    }

    private static Path home() {
        return variable("HOME").orElse(Path.of(System.getProperty("user.home")));
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }
}
