package dev.lanyard.storage.database;

import dev.lanyard.wire.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One character's data, or one part of the saved world, as JSON.
 *
 * @param player empty for a part of the saved world, whose key is then {@code character}
 * @param shape that of the game's class which wrote it; null for Lanyard's own parts, and for a save from before shapes were stored
 */
public record Save(
        String player,
        String character,
        String data,
        @Nullable String shape) {
    public static Save ofWorld(String key, String data, @Nullable String shape) {
        return new Save("", key, data, shape);
    }

    public boolean isOfWorld() {
        return player.isEmpty();
    }

    /** The same for every save of one character or part. */
    public List<String> key() {
        return isOfWorld() ? List.of("", character) : List.of(Names.key(player), Names.key(character));
    }
}
