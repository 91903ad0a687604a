package dev.lanyard.storage.project;

import java.nio.file.Path;
import java.util.List;

/**
 * A compiled game.
 *
 * @param classes the game's own classes and resources
 */
public record Build(Path classes, List<Path> libraries, List<String> warnings) {
    /** A jar or a folder of classes, which someone else has built. */
    public static Build prebuilt(Path game) {
        return new Build(game, List.of(), List.of());
    }
}
