package dev.lanyard.engine.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;

/** Rearranges the game's snapshot for people: things go by their names, so that each keeps its place as others come and go. */
public final class WorldTree {
    private final Map<Long, String> names = new HashMap<>();
    private final JsonNode snapshot;

    private WorldTree(JsonNode snapshot) {
        this.snapshot = snapshot;
        for (JsonNode player : snapshot.path("players")) {
            names.put(player.at("/who/id").asLong(), player.at("/who/name").asText());
        }
    }

    public static JsonNode of(JsonNode snapshot) {
        return References.resolve(new WorldTree(snapshot).build());
    }

    private JsonNode build() {
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        root.put("Game time (s)", snapshot.path("now").asLong() / 1000.0);
        addRooms(root.putObject("Rooms"));
        addPlayers(root.putObject("Players"));
        addStates(root.putObject("Game"), snapshot.path("state"));
        addTimers(root.putObject("Timers"));
        return root;
    }

    private void addRooms(ObjectNode rooms) {
        for (JsonNode room : snapshot.path("rooms")) {
            ObjectNode shown = rooms.putObject(room.path("id").asText());
            ArrayNode members = shown.putArray("players");
            room.path("players").forEach(id -> members.add(names.get(id.asLong())));
            shown.set(simpleName(room.path("type").asText()), room.path("state"));
        }
    }

    private void addPlayers(ObjectNode players) {
        for (JsonNode player : snapshot.path("players")) {
            JsonNode who = player.path("who");
            ObjectNode shown = players.putObject(who.path("name").asText());
            shown.set("id", who.path("id"));
            shown.set("connected", player.path("connected"));
            if (!who.path("character").equals(who.path("name"))) {
                shown.set("character", who.path("character"));
            }
            addStates(shown, player.path("state"));
        }
    }

    private void addTimers(ObjectNode timers) {
        for (JsonNode timer : snapshot.path("timers")) {
            String event =
                    timer.hasNonNull("type") ? simpleName(timer.path("type").asText()) : "tick";
            ObjectNode shown = timers.putObject(event + " of " + owner(timer.path("owner")) + " #"
                    + timer.path("id").asLong());
            shown.put(
                    "due in (ms)",
                    timer.path("due").asLong() - snapshot.path("now").asLong());
            if (timer.path("interval").asLong() > 0) {
                shown.put("every (ms)", timer.path("interval").asLong());
            }
            if (timer.hasNonNull("event")) {
                shown.set("event", timer.path("event"));
            }
        }
    }

    private String owner(JsonNode owner) {
        if (owner.hasNonNull("player")) {
            return names.getOrDefault(owner.path("player").asLong(), "a player");
        }
        return owner.hasNonNull("room") ? owner.path("room").asText() : "the game";
    }

    private static void addStates(ObjectNode shown, JsonNode byClass) {
        for (Map.Entry<String, JsonNode> state : byClass.properties()) {
            String name = simpleName(state.getKey());
            shown.set(shown.has(name) ? state.getKey() : name, state.getValue());
        }
    }

    private static String simpleName(String className) {
        return className.substring(Math.max(className.lastIndexOf('.'), className.lastIndexOf('$')) + 1);
    }
}
