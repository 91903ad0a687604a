package dev.lanyard.game.rewind;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.replay.Cursor;
import dev.lanyard.engine.world.Carryover;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.reload.CodeSwap;
import dev.lanyard.game.saves.Characters;
import dev.lanyard.game.saves.SaveMigration;
import dev.lanyard.storage.project.SideEffects;
import java.util.List;
import java.util.Map;

/**
 * The world of a past moment, on the code that ran then. The other parts are as in {@link Earlier}.
 */
public record Replayed(
        long position, World world, SideEffects effects, Map<Long, Entry.Unfinished> tasks, List<Entry.SaveWas> saves) {

    /** Today's code would empty state that is not saved, which the host may overrule. */
    public static final class WouldEmpty extends RuntimeException {
        private static final long serialVersionUID = 1;

        WouldEmpty(String emptied) {
            super("Today's code would empty some of that moment's state. " + emptied);
        }
    }

    static Replayed at(long position, Cursor cursor, SideEffects effects, List<Entry.SaveWas> saves) {
        return new Replayed(position, cursor.worldAt(position), effects, cursor.tasksAt(position), saves);
    }

    /**
     * Reads it into today's code, as a reload does.
     *
     * @throws ProblemException with this remedy if saved data would be lost
     */
    public Earlier into(GameDefinition today, boolean anyway, String remedy) {
        CodeSwap.checkFit(world.definition(), today);
        Carryover.Result state = new Carryover(world).into(today);
        SaveMigration.refuse(state.savedLosses(), remedy);
        Earlier earlier = new Earlier(position, state, effects, tasks, saves);
        SaveMigration.refuse(
                SaveMigration.lossesOf(
                        earlier.absentFrom(world, List.of()).values().stream()
                                .filter(was -> was.data() != null)
                                .map(Characters::saveOf)
                                .toList(),
                        today),
                remedy);
        if (!anyway && !state.emptied().isEmpty()) {
            throw new WouldEmpty(state.emptied());
        }
        return earlier;
    }
}
