package dev.lanyard.game.journal;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.MemoryDisk;
import dev.lanyard.storage.project.SideEffects;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds that are loaded already. */
public final class MemoryBuilds implements Builds {
    private final Map<String, Code> kept = new HashMap<>();

    /** A build without side effects, which is kept here once a journal asks for that. */
    public Code code(String id, GameDefinition definition) {
        return code(id, definition, new SideEffects(List.of(), Set.of()));
    }

    public Code code(String id, GameDefinition definition, SideEffects effects) {
        return new Code(id, definition, effects, List.of(), () -> kept.put(id, code(id, definition, effects)));
    }

    @Override
    public Code open(String id) {
        if (!kept.containsKey(id)) {
            throw new ProblemException("The build " + id + " is gone.", "");
        }
        return kept.get(id);
    }

    @Override
    public void keepOnly(Set<String> ids) {
        kept.keySet().retainAll(ids);
    }

    @Override
    public long bytes() {
        return 0;
    }

    /** A keeper that does its work at once, in memory. */
    public JournalKeeper keeper() {
        return new JournalKeeper(
                new MemoryDisk(),
                this,
                new JournalKeeper.Limits(8 << 20, Duration.ofMinutes(1), 1 << 16, 1 << 20),
                InstantSource.system(),
                Runnable::run,
                Runnable::run);
    }
}
