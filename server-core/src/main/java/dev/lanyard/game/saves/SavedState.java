package dev.lanyard.game.saves;

import static java.util.Objects.requireNonNull;

import dev.lanyard.api.Player;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.World;
import dev.lanyard.storage.database.Save;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is saved in a world at one instant.
 *
 * @param players by their ids
 */
public record SavedState(Map<Long, Save> players, List<Save> world) {
    /** {@code onFailure} hears of state that is past the limits. The rest is saved all the same. */
    public static SavedState of(
            World world,
            @Nullable SavedClass saved,
            Consumer<Written> notes,
            Consumer<IllegalArgumentException> onFailure,
            List<Save> lastWorld) {
        Map<Long, Save> players = new LinkedHashMap<>();
        for (Player player : saved == null ? List.<Player>of() : world.game().players()) {
            try {
                players.put(
                        player.id(),
                        requireNonNull(saved)
                                .write(player.name(), player.character(), world.savedData(player.id()), notes));
            } catch (IllegalArgumentException e) {
                onFailure.accept(e);
            }
        }
        try {
            return new SavedState(players, WorldSaves.write(world, notes));
        } catch (IllegalArgumentException e) {
            onFailure.accept(e);
            return new SavedState(players, lastWorld);
        }
    }

    public long digest() {
        return Stream.concat(players.values().stream(), world.stream())
                .mapToLong(SavedState::digest)
                .sum();
    }

    /** It depends on the words and numbers and not on their order, which hash collections do not keep. */
    public static long digest(Save save) {
        String text = save.data();
        long sum = save.key().hashCode();
        long word = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == ',' || next == '{' || next == '}' || next == '[' || next == ']') {
                sum += mix(word);
                word = 0;
            } else {
                word = 31 * word + next;
            }
        }
        return mix(sum + mix(word));
    }

    private static long mix(long value) {
        long mixed = value * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }

    /** Those earlier parts of the world that it no longer has. */
    public List<Save> goneOf(List<Save> earlier) {
        Set<String> keys = world.stream().map(Save::character).collect(Collectors.toSet());
        return earlier.stream().filter(part -> !keys.contains(part.character())).toList();
    }
}
