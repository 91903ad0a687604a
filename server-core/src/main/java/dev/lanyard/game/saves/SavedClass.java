package dev.lanyard.game.saves;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Instances;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Shape;
import dev.lanyard.engine.state.StateCodec;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.StateRoots;
import dev.lanyard.storage.database.Save;
import dev.lanyard.wire.Names;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One build's {@code @Saved} class: it writes saves, and reads those of any build. Any thread may use it. */
public final class SavedClass {
    private final StateCodec states;
    private final Class<?> type;
    private final Map<String, Shape> shapes = new ConcurrentHashMap<>();

    private SavedClass(StateCodec states, Class<?> type) {
        this.states = states;
        this.type = type;
    }

    /** Null for a game that saves nothing. */
    public static @Nullable SavedClass of(GameDefinition definition) {
        Class<?> type = definition.savedType();
        return type == null ? null : new SavedClass(definition.states(), type);
    }

    String shape() {
        return states.shapeOf(type).text();
    }

    /** {@code notes} hears what could not be written as it is. The rest is saved all the same. */
    public Save write(String player, String character, Object data, Consumer<Written> notes) {
        Written written = states.write(List.of(StateRoots.ofSave(player, data)), Purpose.SAVE);
        notes.accept(written);
        return new Save(player, character, written.value().text(), shape());
    }

    /** What a new character starts with. */
    Save create(String player, String character) {
        return write(player, character, Instances.create(type), written -> {});
    }

    /** Throws {@link IllegalArgumentException} if the save is damaged. */
    Loaded read(Save save) {
        Shape shape = save.shape() == null ? null : shapes.computeIfAbsent(save.shape(), Shape::parse);
        String owner = Names.key(save.player()).equals(Names.key(save.character()))
                ? save.character()
                : save.player() + " as " + save.character();
        return states.load(List.of(new Loaded.Root(
                StateRoots.ofPlayer(owner) + type.getSimpleName(), new Json(save.data()), type, shape, true)));
    }

    /**
     * The save in this shape. Its JSON stays if it means the same here, so that a field which it lacks goes on having
     * whatever initial value the class gives.
     *
     * @param loaded what {@link #read} made of it, whole
     */
    Save reshape(Save save, Loaded loaded) {
        Save same = new Save(save.player(), save.character(), save.data(), shape());
        Save written = write(save.player(), save.character(), loaded.value(), flaws -> {});
        if (written.equals(same) || loaded.migrated()) {
            return written;
        }
        try {
            return textOf(read(same).whole()).equals(written.data()) ? same : written;
        } catch (IllegalArgumentException meansNothingHere) {
            return written;
        }
    }

    /** The save's JSON with today's fields, or as it is stored if this class cannot hold all of it. */
    public String asToday(Save save) {
        try {
            Loaded loaded = read(save).whole();
            return loaded.leftovers() ? save.data() : textOf(loaded);
        } catch (IllegalArgumentException damaged) {
            return save.data();
        }
    }

    /** The same character, with data that this class has written. */
    public Save withData(Save save, Json data) {
        return new Save(save.player(), save.character(), data.text(), shape());
    }

    String textOf(Loaded loaded) {
        return states.write(loaded.value()).value().text();
    }
}
