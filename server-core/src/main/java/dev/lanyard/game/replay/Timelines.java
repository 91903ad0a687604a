package dev.lanyard.game.replay;

import dev.lanyard.admin.Exchange;
import dev.lanyard.api.Pending;
import dev.lanyard.codec.StateCodec;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the end of a recording as messages, with each error reply on the request that it answers. */
public final class Timelines {
    private static final int MAX_MESSAGES = 5000;

    private final Narrator narrator;
    private final Deque<Told> last = new ArrayDeque<>();

    /** The requests that were put off. Those that the game cannot tell apart count as answered oldest first. */
    private final Map<Pending, Deque<Told>> open = new HashMap<>();

    private @Nullable Told running;

    /** The request that an error reply answers if it is the next entry; null if that is from before the recording. */
    private @Nullable Told answered;

    /** A message that is put into words only if it turns out to be among the last. */
    private static final class Told {
        final Entry entry;
        final long time;
        Entry.@Nullable Output error;
        boolean open;
        boolean shown = true;

        Told(Entry entry, long time) {
            this.entry = entry;
            this.time = time;
        }
    }

    private Timelines(Rules rules) {
        narrator = new Narrator(rules);
    }

    public static List<Exchange> lastMessages(List<byte[]> segments, Rules rules, StateCodec codec) {
        Timelines timeline = new Timelines(rules);
        for (byte[] segment : segments) {
            SegmentReader reader = new SegmentReader(segment, codec);
            for (Entry entry = reader.next(); entry != null; entry = reader.next()) {
                timeline.follow(entry);
            }
        }
        return timeline.last.stream().map(timeline::tell).toList();
    }

    private void follow(Entry entry) {
        narrator.follow(entry);
        if (entry instanceof Entry.LateAnswer late) {
            answered = close(late.request());
            return;
        }
        if (entry instanceof Entry.Request) {
            running = show(entry);
        } else if (entry instanceof Entry.PutOff && running != null && running.entry instanceof Entry.Request request) {
            running.open = true;
            open.computeIfAbsent(new Pending(request.player(), request.id(), request.call()), key -> new ArrayDeque<>())
                    .add(running);
        } else if (entry instanceof Entry.Output output) {
            if (answered != null && isErrorFor(answered, output)) {
                answered.error = output;
            } else {
                show(output);
            }
        }
        answered = running;
    }

    private @Nullable Told close(Pending request) {
        Deque<Told> waiting = open.get(request);
        Told oldest = waiting == null ? null : waiting.poll();
        if (oldest != null) {
            oldest.open = false;
        }
        return oldest;
    }

    private static boolean isErrorFor(Told told, Entry.Output output) {
        long[] players = output.players();
        return output.code() != Codes.OK
                && output.code() != Codes.KICKED
                && told.shown
                && told.error == null
                && told.entry instanceof Entry.Request request
                && players != null
                && players[0] == request.player()
                && output.id() == Wire.answerId(request.id(), request.call());
    }

    private Told show(Entry entry) {
        last.add(new Told(entry, narrator.epochMillis()));
        if (last.size() > MAX_MESSAGES) {
            last.remove().shown = false;
        }
        return last.getLast();
    }

    private Exchange tell(Told told) {
        if (told.entry instanceof Entry.Request request) {
            return told.open ? narrator.tellPutOff(request, told.time) : narrator.tell(request, told.error, told.time);
        }
        return narrator.tell((Entry.Output) told.entry, told.time);
    }
}
