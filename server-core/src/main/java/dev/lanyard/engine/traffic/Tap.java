package dev.lanyard.engine.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.engine.codec.MessageCodec;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps, for each watcher, the messages that match their filter until they next look. Between two looks it keeps a fixed
 * number and counts the rest, with as many again set aside for problems, so that a flood cannot hide one.
 */
public final class Tap {
    /** A larger body is not shown. */
    public static final int MAX_BODY_BYTES = 32 << 10;

    /** The {@link Exchange#outcome} of a request whose handler has left it open. */
    public static final String PUT_OFF = "put off";

    private static final int KEPT = 500;
    private static final long LEASE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final int MAX_WATCHERS = 8;

    /** The one who looked last is first. The list is replaced and never changed, so that reading it takes no lock. */
    private volatile List<Watcher> watchers = List.of();

    /** What one watcher has gathered since their last look. */
    private static final class Watcher {
        final TrafficFilter filter;
        final long lookedAt = System.nanoTime();
        final List<Exchange> kept = new ArrayList<>();
        int problems;
        long skipped;

        Watcher(TrafficFilter filter) {
            this.filter = filter;
        }

        boolean hasLeft() {
            return System.nanoTime() - lookedAt > LEASE_NANOS;
        }
    }

    /** The watchers who want a message, if any do. */
    public final class Match {
        private final List<Watcher> wanting;
        private final boolean ok;

        private Match(List<Watcher> wanting, boolean ok) {
            this.wanting = wanting;
            this.ok = ok;
        }

        /** Keeps the message for each of them, or counts it. If nobody keeps it, it is never made. */
        public void add(Supplier<Exchange> exchange) {
            synchronized (Tap.this) {
                Exchange made = null;
                for (Watcher watcher : wanting) {
                    if ((ok ? watcher.kept.size() - watcher.problems : watcher.problems) >= KEPT) {
                        watcher.skipped++;
                    } else {
                        made = made != null ? made : exchange.get();
                        watcher.kept.add(made);
                        watcher.problems += ok ? 0 : 1;
                    }
                }
            }
        }
    }

    public boolean isWatched() {
        return !watchers.isEmpty();
    }

    /** The arguments are those of an {@link Exchange}. {@code concerns} says whether it is from or to a name. */
    public Match match(boolean incoming, int id, String type, boolean ok, Predicate<String> concerns) {
        List<Watcher> wanting = new ArrayList<>();
        for (Watcher watcher : watchers) {
            TrafficFilter filter = watcher.filter;
            if (watcher.hasLeft()) {
                forget(watcher);
            } else if (filter.admits(incoming, id, type, ok)
                    && (filter.player().isBlank() || concerns.test(filter.player()))) {
                wanting.add(watcher);
            }
        }
        return new Match(wanting, ok);
    }

    /** The same, for a message from or to one player. */
    public Match match(boolean incoming, int id, String type, boolean ok, String player) {
        return match(incoming, id, type, ok, name -> Names.key(name).equals(Names.key(player)));
    }

    private synchronized void forget(Watcher gone) {
        watchers = watchers.stream().filter(watcher -> watcher != gone).toList();
    }

    /** Returns what has passed since this filter's watcher last looked with it, and watches on. */
    public synchronized Detail.Exchanges look(TrafficFilter wanted) {
        List<Watcher> before = watchers;
        Stream<Watcher> others = before.stream().filter(other -> other.filter.watcher() != wanted.watcher());
        watchers = Stream.concat(Stream.of(new Watcher(wanted)), others)
                .limit(MAX_WATCHERS)
                .toList();
        return before.stream()
                .filter(watcher -> watcher.filter.equals(wanted) && !watcher.hasLeft())
                .findFirst()
                .map(watcher -> new Detail.Exchanges(List.copyOf(watcher.kept), watcher.skipped))
                .orElse(new Detail.Exchanges(List.of(), 0));
    }

    /** Null while nobody is watching. */
    public @Nullable TrafficFilter filter() {
        List<Watcher> all = watchers;
        return all.isEmpty() ? null : all.get(0).filter;
    }

    public boolean wants(boolean incoming, int id, boolean ok) {
        return watchers.stream().anyMatch(watcher -> watcher.filter.admits(incoming, id, "", ok));
    }

    public boolean wants(String player) {
        return isWatched();
    }

    public void add(boolean ok, Supplier<Exchange> exchange) {
        Exchange made = exchange.get();
        match(made.incoming(), made.id(), made.type(), ok, made.player()).add(() -> made);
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
