package dev.lanyard.game.journal;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.storage.project.BuildStore;
import dev.lanyard.storage.project.GameClasses;
import java.util.Set;

/** The builds in a data folder. */
public record StoredBuilds(BuildStore store) implements Builds {
    /** Throws {@link GameException} if the classes are no game. */
    public Code of(GameClasses classes) {
        return new Code(
                classes.id(),
                new GameDefinition(classes.all()),
                classes.sideEffects(),
                classes.unrepeatableCalls(),
                () -> store.keep(classes));
    }

    @Override
    public Code open(String id) {
        return of(store.open(id));
    }

    @Override
    public void keepOnly(Set<String> ids) {
        store.keepOnly(ids);
    }

    @Override
    public long bytes() {
        return store.bytes();
    }
}
