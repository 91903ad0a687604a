package dev.lanyard.game.rewind;

import dev.lanyard.api.Player;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.world.Carryover;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.saves.Characters;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.project.SideEffects;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A moment that has been replayed, and read into today's code.
 *
 * @param effects those of the code that ran then
 * @param tasks those that were unfinished, by their numbers
 * @param saves what characters had; of several for one character, the first counts
 */
public record Earlier(
        long position,
        Carryover.Result state,
        SideEffects effects,
        Map<Long, Entry.Unfinished> tasks,
        List<Entry.SaveWas> saves) {

    /** What each character who has been changed since, and is not in this world, had at that moment. */
    Map<List<String>, Entry.SaveWas> absentFrom(World world, List<Entry.SaveWas> latest) {
        Map<List<String>, Entry.SaveWas> first = new LinkedHashMap<>();
        Stream.concat(saves.stream(), latest.stream())
                .forEach(was -> first.putIfAbsent(Characters.saveOf(was).key(), was));
        world.game().players().forEach(player -> first.remove(keyOf(player).key()));
        return first;
    }

    /** A save that has only the player's names. */
    static Save keyOf(Player player) {
        return new Save(player.name(), player.character(), "", null);
    }
}
