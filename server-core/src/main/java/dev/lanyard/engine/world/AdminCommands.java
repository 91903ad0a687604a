package dev.lanyard.engine.world;

import dev.lanyard.admin.Detail;
import dev.lanyard.engine.codec.JsonCodec;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.definition.HandlerCall;
import dev.lanyard.engine.definition.HandlerKind;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a game's {@link Admin} methods from words. */
public final class AdminCommands {
    private AdminCommands() {}

    public static List<Detail.GameCommand> of(GameDefinition definition) {
        return definition.of(HandlerKind.ADMIN).stream()
                .map(handler -> new Detail.GameCommand(handler.method().getName(), usage(handler)))
                .toList();
    }

    private static String usage(Handler handler) {
        return Stream.concat(
                        Stream.of(handler.method().getName()),
                        parameters(handler).stream().map(name -> name.toUpperCase(Locale.ROOT)))
                .collect(Collectors.joining(" "));
    }

    private static List<String> parameters(Handler handler) {
        Stream<String> subject = handler.needsPlayer()
                ? Stream.of("player")
                : handler.roomType() != null ? Stream.of("room") : Stream.empty();
        return Stream.concat(subject, components(handler).stream().map(RecordComponent::getName))
                .toList();
    }

    private static List<RecordComponent> components(Handler handler) {
        Class<?> type = handler.messageType();
        return type == null ? List.of() : List.of(type.getRecordComponents());
    }

    /**
     * Runs a command as one event.
     *
     * @throws IllegalArgumentException before anything has run, if the words do not fit
     */
    public static Outcome run(World world, String name, List<String> words) {
        Handler handler = world.definition.of(HandlerKind.ADMIN).stream()
                .filter(candidate -> candidate.method().getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no command called " + name + ". See lanyard ctl --help, and lanyard ctl commands."));
        List<RecordComponent> components = components(handler);
        int expected = parameters(handler).size();
        boolean endsInText =
                !components.isEmpty() && components.get(components.size() - 1).getType() == String.class;
        require(words.size() == expected || (endsInText && words.size() > expected), "Write: " + usage(handler));

        LivePlayer player = handler.needsPlayer() ? world.playersByName.get(Names.key(words.get(0))) : null;
        require(
                player != null || !handler.needsPlayer(),
                "Nobody called " + String.join("", words.subList(0, Math.min(1, words.size()))) + " is in the game.");
        Class<?> roomType = handler.roomType();
        LiveRoom<?> room = roomType == null ? null : player != null ? player.room : world.rooms.get(words.get(0));
        if (roomType != null && (room == null || room.state.getClass() != roomType)) {
            throw new IllegalArgumentException(
                    words.get(0) + (player != null ? " is not in a " : " is not the id of a ")
                            + roomType.getSimpleName() + " room.");
        }
        Object arguments = read(handler, words.subList(expected - components.size(), words.size()));

        world.journal(() -> new Event.AdminCommand(name, words));
        return world.runAlone(handler, new HandlerCall(world.game, player, room, Wire.NOTICE, arguments));
    }

    private static @Nullable Object read(Handler handler, List<String> words) {
        Class<?> type = handler.messageType();
        if (type == null) {
            return null;
        }
        List<RecordComponent> components = components(handler);
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < components.size(); i++) {
            values.put(
                    components.get(i).getName(),
                    String.join(" ", words.subList(i, i == components.size() - 1 ? words.size() : i + 1)));
        }
        try {
            return new JsonCodec().bind(type, values);
        } catch (MalformedException e) {
            throw new IllegalArgumentException(e.reason().replaceFirst("\\.?$", ".") + " Write: " + usage(handler), e);
        }
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
