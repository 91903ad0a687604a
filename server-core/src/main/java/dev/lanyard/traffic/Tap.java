package dev.lanyard.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.codec.MessageCodec;
import dev.lanyard.protocol.ProtocolKind;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the messages that match a watcher's filter until the watcher next looks. Between two looks it keeps a fixed
 * number and counts the rest, with as many again set aside for problems, so that a flood cannot hide one.
 */
public final class Tap {
    /** A larger body is not shown. */
    public static final int MAX_BODY_BYTES = 32 << 10;

    /** The {@link Exchange#outcome} of a request whose handler has left it open. */
    public static final String PUT_OFF = "put off";

    private static final int KEPT = 500;
    private static final long LEASE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final List<Exchange> kept = new ArrayList<>();
    private volatile @Nullable TrafficFilter filter;
    private long lastLook;
    private int problems;
    private long skipped;

    /** Null while nobody is watching. */
    public @Nullable TrafficFilter filter() {
        return filter;
    }

    /** Whether the filter lets this through, apart from its player, which the caller knows better how to match. */
    public boolean wants(boolean incoming, int id, String type, boolean ok) {
        TrafficFilter wanted = filter;
        return wanted != null && wanted.admits(incoming, id, type, ok);
    }

    /** The same, for a message that has no name here. */
    public boolean wants(boolean incoming, int id, boolean ok) {
        return wants(incoming, id, "", ok);
    }

    /** Whether the filter lets this name through. */
    public boolean wants(String player) {
        TrafficFilter wanted = filter;
        return wanted != null
                && (wanted.player().isBlank() || Names.key(wanted.player()).equals(Names.key(player)));
    }

    /** Keeps a message that matches, or counts it, in which case it is never made. */
    public synchronized void add(boolean ok, Supplier<Exchange> exchange) {
        if (System.nanoTime() - lastLook > LEASE_NANOS) {
            filter = null;
            take();
        } else if (ok ? kept.size() - problems >= KEPT : problems >= KEPT) {
            skipped++;
        } else {
            kept.add(exchange.get());
            problems += ok ? 0 : 1;
        }
    }

    /** Returns what has passed since the last look, and watches on with this filter. */
    public synchronized Detail.Exchanges look(TrafficFilter wanted) {
        Detail.Exchanges seen = take();
        boolean current = wanted.equals(filter) && System.nanoTime() - lastLook <= LEASE_NANOS;
        filter = wanted;
        lastLook = System.nanoTime();
        return current ? seen : take();
    }

    private Detail.Exchanges take() {
        Detail.Exchanges seen = new Detail.Exchanges(List.copyOf(kept), skipped);
        kept.clear();
        problems = 0;
        skipped = 0;
        return seen;
    }

    /** An {@link Exchange#outcome} for an error reply. */
    public static String outcome(int code, String reason) {
        return (code == Codes.HANDLER_FAILED || code == Codes.GAME_STOPPED ? "failed " : "refused ") + code + ": "
                + reason;
    }

    /** An {@link Exchange#json} that is text, not a message. */
    public static String text(String text) {
        return TextNode.valueOf(text).toString();
    }

    /** An {@link Exchange#player} for these recipients. */
    public static String names(long[] players, LongFunction<String> nameOf) {
        String few = Arrays.stream(players).limit(3).mapToObj(nameOf).collect(Collectors.joining(", "));
        return players.length == 0 ? "nobody" : players.length > 3 ? few + " +" + (players.length - 3) : few;
    }

    /** An {@link Exchange#json} for a body that is known to be JSON. */
    public static String json(byte[] body) {
        return body.length > MAX_BODY_BYTES ? tooLarge() : new String(body, UTF_8);
    }

    private static String tooLarge() {
        return text("Not shown: it is over " + (MAX_BODY_BYTES >> 10) + " KB.");
    }

    /** An {@link Exchange#json} for a body; {@code type} is null if no class is known to fit it. */
    public static String body(MessageCodec codec, @Nullable Class<?> type, byte[] bytes, int offset, int length) {
        if (length > MAX_BODY_BYTES) {
            return tooLarge();
        } else if (type != null) {
            return codec.toJson(type, bytes, offset, length);
        }
        return text(
                codec.protocol() == ProtocolKind.JSON
                        ? new String(bytes, offset, length, UTF_8)
                        : HexFormat.ofDelimiter(" ").formatHex(bytes, offset, offset + length));
    }
}
