package dev.lanyard.engine.definition;

import dev.lanyard.api.Room;
import dev.lanyard.engine.codec.FrameworkMessages;
import dev.lanyard.engine.codec.GameMessages;
import dev.lanyard.engine.codec.MessageCodec;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls a game's messages by their names, where the wire has only ids. Any thread may use it. */
public final class MessageNames {
    private final MessageCodec codec;

    /** A request and its reply often share an id. */
    private final Map<Integer, List<String>> declared;

    private final Map<Integer, String> views;

    MessageNames(GameMessages messages, List<ViewDefinition> viewRules) {
        codec = messages.codec();
        declared = messages.types().stream()
                .collect(Collectors.groupingBy(
                        codec::idOf, Collectors.mapping(Class::getSimpleName, Collectors.toList())));
        views = viewRules.stream()
                .<Class<?>>map(view -> view.handler().method().getReturnType())
                .distinct()
                .collect(Collectors.toMap(codec::idOf, Class::getSimpleName, (one, other) -> one + " or " + other));
    }

    /** The messages that the game declares with this id; empty if there is none. */
    public String ofId(int id) {
        return String.join(" or ", declared.getOrDefault(id, List.of()));
    }

    /** A message that the game sent. An update has the name of its view too, as in {@code ViewUpdate Board}. */
    public String ofSent(Class<?> type, byte[] body) {
        String view = type == FrameworkMessages.ViewUpdate.class
                ? views.get(codec.views().viewIn(body))
                : null;
        return view == null ? type.getSimpleName() : type.getSimpleName() + " " + view;
    }

    /** Why a request that has no route is refused. */
    public String noHandler(int id) {
        List<String> names = declared.get(id);
        if (names == null) {
            return "No handler takes id " + id + ".";
        }
        String first = names.get(0);
        return "No handler takes " + ofId(id) + " (id " + id
                + "). Add a method to a Controller, such as @Handle void on" + first + "(Player player, " + first
                + " message).";
    }

    /** Why a request is refused whose handlers are all for other rooms. Outside a room, it and its type are null. */
    public static String noHandlerIn(@Nullable Room<?> room, @Nullable Class<?> roomType, Route route) {
        String name = route.type().getSimpleName();
        return name + " (id " + route.id() + ") has no handler " + (room == null ? "outside a room" : "in " + room.id())
                + ". Send it from a room of type " + route.roomTypeNames() + ", or add a @Handle method that takes "
                + name + " and " + (roomType == null ? "no room" : roomType.getSimpleName()) + ".";
    }
}
