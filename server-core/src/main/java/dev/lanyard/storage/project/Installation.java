package dev.lanyard.storage.project;

import dev.lanyard.admin.ProblemException;
import java.nio.file.Path;

/** What Lanyard ships besides its code. */
public record Installation(Path root) {
    /** The system property with the folder of bundled games, which the rest lies beside. */
    public static final String PROPERTY = "lanyard.games";

    public static Installation current() {
        String games = System.getProperty(PROPERTY);
        if (games == null) {
            throw new ProblemException(
                    "Lanyard does not know where it is installed.",
                    "Start it with its launcher, or set -D" + PROPERTY + ".");
        }
        return new Installation(Path.of(games).toAbsolutePath().resolveSibling(""));
    }

    public Path libraries() {
        return root.resolve("lib");
    }

    Path templates() {
        return root.resolve("templates");
    }

    /** The Java files of the API and the test kit. */
    Path sources() {
        return root.resolve("sources");
    }

    public Path unityPackage() {
        return root.resolve("clients/unity");
    }

    Path webClient() {
        return root.resolve("clients/web/lanyard.js");
    }

    /** Maven gives it this suffix on every system. */
    Path protoc() {
        return root.resolve("bin/protoc.exe");
    }
}
