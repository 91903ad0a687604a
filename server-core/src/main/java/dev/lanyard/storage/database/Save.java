package dev.lanyard.storage.database;

import dev.lanyard.wire.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One character's data, as JSON.
 *
 * @param shape that of the class which wrote it; null for a save from before shapes were stored
 */
public record Save(
        String player,
        String character,
        String data,
        @Nullable String shape) {
    /** The same for every save of one character. */
    public List<String> key() {
        return List.of(Names.key(player), Names.key(character));
    }
}
