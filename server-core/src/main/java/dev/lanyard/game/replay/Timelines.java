package dev.lanyard.game.replay;

import dev.lanyard.admin.Exchange;
import dev.lanyard.codec.StateCodec;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.wire.Codes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the end of a recording as messages. */
public final class Timelines {
    private static final int MAX_MESSAGES = 5000;

    private Timelines() {}

    /** A message that is put into words only if it turns out to be among the last. */
    private static final class Told {
        final Entry entry;
        final long time;
        Entry.@Nullable Output error;

        Told(Entry entry, long time) {
            this.entry = entry;
            this.time = time;
        }
    }

    public static List<Exchange> lastMessages(List<byte[]> segments, Rules rules, StateCodec codec) {
        Narrator narrator = new Narrator(rules);
        Deque<Told> last = new ArrayDeque<>();
        Told cause = null;
        for (byte[] segment : segments) {
            SegmentReader reader = new SegmentReader(segment, codec);
            for (Entry entry = reader.next(); entry != null; entry = reader.next()) {
                narrator.follow(entry);
                if (entry instanceof Entry.Output output
                        && output.code() != Codes.OK
                        && output.code() != Codes.KICKED
                        && cause != null) {
                    cause.error = output;
                } else if (entry instanceof Entry.Output || entry instanceof Entry.Request) {
                    last.add(new Told(entry, narrator.epochMillis()));
                    cause = entry instanceof Entry.Request ? last.getLast() : cause;
                }
                if (last.size() > MAX_MESSAGES) {
                    last.remove();
                }
            }
        }
        return last.stream()
                .map(told -> told.entry instanceof Entry.Request request
                        ? narrator.tell(request, told.error, told.time)
                        : narrator.tell((Entry.Output) told.entry, told.time))
                .toList();
    }
}
