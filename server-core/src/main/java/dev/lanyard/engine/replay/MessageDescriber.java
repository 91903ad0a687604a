package dev.lanyard.engine.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.Exchange;
import dev.lanyard.engine.codec.FrameworkMessages;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Route;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.traffic.Tap;
import dev.lanyard.engine.world.Event;
import dev.lanyard.wire.Codes;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a recording's entries, and puts its messages into words. */
final class MessageDescriber {
    private final GameDefinition definition;
    private final Map<Long, String> names = new HashMap<>();
    private final Map<String, Class<?>> types = new HashMap<>();
    private long epochMillis;

    MessageDescriber(GameDefinition definition) {
        this.definition = definition;
        Stream.concat(definition.messageTypes().stream(), FrameworkMessages.types().stream())
                .forEach(type -> types.putIfAbsent(type.getName(), type));
    }

    void follow(Entry entry) {
        if (entry instanceof Entry.Time time) {
            epochMillis = time.epochMillis();
        } else if (entry instanceof Entry.Checkpoint checkpoint) {
            checkpoint.snapshot().playerInfos().forEach(who -> names.put(who.id(), who.name()));
        } else if (entry instanceof Entry.Other other && other.event() instanceof Event.Join join) {
            names.put(join.who().id(), join.who().name());
        }
    }

    long epochMillis() {
        return epochMillis;
    }

    String nameOf(long player) {
        return names.getOrDefault(player, "player " + player);
    }

    /** A request; {@code error} is its error reply, if it had one. */
    Exchange tell(Entry.Request request, Entry.@Nullable Output error, long time) {
        return tell(request, error == null ? "handled" : outcome(error), error == null, time);
    }

    /** A request that still awaits its answer. */
    Exchange tellPutOff(Entry.Request request, long time) {
        return tell(request, Tap.PUT_OFF, true, time);
    }

    private Exchange tell(Entry.Request request, String outcome, boolean ok, long time) {
        Route route = definition.request(request.id());
        Class<?> type = route == null ? null : route.type();
        return new Exchange(
                time,
                true,
                nameOf(request.player()),
                request.id(),
                type == null ? "" : type.getSimpleName(),
                request.body().length,
                -1,
                outcome,
                ok,
                Tap.body(definition.codec(), type, request.body(), 0, request.body().length));
    }

    Exchange tell(Entry.Output output, long time) {
        long[] players = output.players();
        Class<?> type = types.get(output.type());
        boolean message = output.code() == Codes.OK;
        return new Exchange(
                time,
                false,
                players == null ? "everyone" : Tap.names(players, this::nameOf),
                output.id(),
                type == null
                        ? output.type().replaceFirst(".*[.$]", "")
                        : definition.names().ofSent(type, output.body()),
                output.body().length,
                -1,
                message ? "sent" : outcome(output),
                message,
                message
                        ? Tap.body(definition.codec(), type, output.body(), 0, output.body().length)
                        : Tap.text(outcome(output)));
    }

    private static String outcome(Entry.Output error) {
        String reason = new String(error.body(), UTF_8);
        return error.code() == Codes.KICKED ? "kicked: " + reason : Tap.outcome(error.code(), reason);
    }
}
