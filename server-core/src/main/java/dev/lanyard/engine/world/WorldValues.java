package dev.lanyard.engine.world;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.ValuesAtPath;
import dev.lanyard.engine.state.WorldTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

/** The values at one path of a world, as {@link WorldTree} arranges it. It belongs to one build. */
public final class WorldValues {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> OWNERS = Set.of("Rooms", "Players", "Game");
    private static final Set<String> REST = Set.of("Timers", "Game time (s)", "*");

    private final ValuesAtPath values;
    private final boolean needsTree;

    /** A path that ends at a player, a room or above stands for all that they have. */
    public WorldValues(GameDefinition definition, String path) {
        values = definition.states().valuesAt(path);
        needsTree = REST.contains(firstStep(path));
    }

    /** Whether a path starts as the State page's do. */
    public static boolean isPath(String path) {
        return OWNERS.contains(firstStep(path)) || REST.contains(firstStep(path));
    }

    private static String firstStep(String path) {
        return path.split("/", -1)[0];
    }

    /** Whether they are others than at the last call. */
    public boolean haveChanged(World world) {
        return values.hasChanged(() -> walk(world));
    }

    /** Their JSON, by their paths. */
    public Map<String, String> write(World world) {
        return values.write(() -> walk(world));
    }

    private void walk(World world) {
        within(0, "Rooms", rooms -> world.rooms.forEach((id, room) -> within(rooms, id, at -> walk(at, room))));
        within(0, "Players", players -> {
            for (LivePlayer player : world.players.values()) {
                within(players, player.name(), at -> walk(at, player));
            }
        });
        within(0, "Game", at -> walk(at, world.game.states));
        if (needsTree) {
            JsonNode tree = treeOf(world);
            REST.stream().sorted().filter(tree::has).forEach(name -> values.visit(0, name, tree.get(name)));
        }
    }

    private void walk(int at, LiveRoom<?> room) {
        if (values.enter(at, "players") != ValuesAtPath.ELSEWHERE) {
            values.leave();
            ArrayNode names = JSON.createArrayNode();
            room.players().forEach(player -> names.add(player.name()));
            values.visit(at, "players", names);
        }
        values.visit(at, room.state.getClass().getSimpleName(), room.state);
    }

    private void walk(int at, LivePlayer player) {
        values.visit(at, "id", LongNode.valueOf(player.id()));
        values.visit(at, "connected", BooleanNode.valueOf(player.connected));
        if (!player.info.character().equals(player.name())) {
            values.visit(at, "character", TextNode.valueOf(player.info.character()));
        }
        walk(at, player.states);
    }

    private void walk(int at, States states) {
        Set<String> names = new HashSet<>();
        states.instances.forEach((type, state) ->
                values.visit(at, names.add(type.getSimpleName()) ? type.getSimpleName() : type.getName(), state));
    }

    private void within(int at, String name, IntConsumer walk) {
        int next = values.enter(at, name);
        if (next != ValuesAtPath.ELSEWHERE) {
            walk.accept(next);
            values.leave();
        }
    }

    private static JsonNode treeOf(World world) {
        try {
            return WorldTree.of(JSON.readTree(Documents.toBytes(Snapshot.of(world, Purpose.DISPLAY, notes -> {}))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
