package dev.lanyard.game.saves;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.LoadedWorld;
import dev.lanyard.engine.world.SavedWorld;
import dev.lanyard.engine.world.World;
import dev.lanyard.storage.database.Save;
import java.util.List;
import java.util.function.Consumer;

/** Turns the saved world into saves, and back. */
public final class WorldSaves {
    /** The key of the part that holds game time, the only one that changes by itself. */
    public static final String TIME = SavedWorld.TIME;

    private WorldSaves() {}

    /** See {@link SavedWorld#write}. */
    public static List<Save> write(World world, Consumer<Written> notes) {
        return SavedWorld.write(world, notes).stream()
                .map(part -> Save.ofWorld(part.key(), part.data().text(), part.shape()))
                .toList();
    }

    /**
     * The world for a fresh start, before its start handlers.
     *
     * @throws ProblemException if a part is damaged, or today's classes would lose some of it
     */
    public static World open(List<Save> parts, GameDefinition definition, Tables tables, Host host, long seed) {
        LoadedWorld loaded = read(parts, definition);
        SaveMigration.refuse(loaded.losses(), SaveMigration.UNTOUCHED);
        return loaded.open(tables, host, seed);
    }

    /** Throws {@link ProblemException} if a part is damaged. */
    static LoadedWorld read(List<Save> parts, GameDefinition definition) {
        try {
            return new LoadedWorld(
                    parts.stream()
                            .map(save -> new SavedWorld.Part(save.character(), new Json(save.data()), save.shape()))
                            .toList(),
                    definition);
        } catch (IllegalArgumentException e) {
            throw new ProblemException(
                    "The saved world cannot be read. " + e.getMessage(),
                    "It is left as it is. Restore a backup, or mend that row of the table world in saves.db.");
        }
    }
}
