package dev.lanyard.game.journal;

import dev.lanyard.admin.SourceNote;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.storage.project.SideEffects;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * One build of the game, loaded.
 *
 * @param id its id among the {@link Builds}
 * @param unrepeatableCalls the lines that would make a replay differ, if their results count for anything
 * @param keeper stores it there
 */
public record Code(
        String id, GameDefinition definition, SideEffects effects, List<String> unrepeatableCalls, Keeper keeper) {
    public interface Keeper {
        void keep() throws IOException;
    }

    /** Why a replay of this code would do something twice; empty if it would not. */
    public Optional<String> whyUnrecoverable() {
        return effects.inEvents().stream().findFirst().map(SourceNote::toString);
    }
}
