package dev.lanyard.engine.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.lanyard.admin.Past.Mark;
import dev.lanyard.admin.Past.Moment;
import dev.lanyard.engine.world.Event;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What can be told of a segment without running it. A packed segment has it in front, so that a history opens without
 * being unpacked. Its positions count the segment's events.
 *
 * @param start null if it has no checkpoint
 * @param last null if it has no event
 * @param cutShort whether its last event had not ended
 * @param changesSaves whether it has an {@link Entry.SaveWas}
 */
public record SegmentOutline(
        @Nullable Moment start, @Nullable Moment last, boolean cutShort, List<Mark> marks, boolean changesSaves) {
    private static final int MAX_MARKS_OF_A_KIND = 100;

    /** An error that comes with every tick is marked once in so much game time. */
    private static final long SAME_ERROR_MILLIS = 5000;

    private static final JsonFactory JSON = new JsonFactory();
    private static final int CHECKPOINT_HEADER_BYTES = 1 + Integer.BYTES;

    /** {@code parts} are the segment's bytes, cut between its checkpoint and its other entries or not at all. */
    public static SegmentOutline of(List<ByteBuffer> parts, long since) throws IOException {
        Reading reading = new Reading(since);
        for (ByteBuffer part : parts) {
            reading.read(part.slice());
        }
        return new SegmentOutline(
                reading.start,
                reading.at.position() == 0 ? null : reading.at,
                reading.cutShort,
                reading.marks,
                reading.changesSaves);
    }

    private static final class Reading {
        final List<Mark> marks = new ArrayList<>();
        final Map<Mark.Kind, Integer> counts = new EnumMap<>(Mark.Kind.class);
        final Map<String, Long> errorsAt = new HashMap<>();

        @Nullable
        Moment start;

        Moment before;
        Moment at;
        Entry.Time time;
        boolean cutShort;
        boolean failed;
        boolean changesSaves;

        Reading(long since) {
            at = new Moment(0, 0, since);
            before = at;
            time = new Entry.Time(0, since);
        }

        void read(ByteBuffer bytes) throws IOException {
            if (bytes.remaining() > CHECKPOINT_HEADER_BYTES && bytes.get(0) == EntryWriter.CHECKPOINT) {
                int length = bytes.getInt(1);
                if (length < 0 || length > bytes.remaining() - CHECKPOINT_HEADER_BYTES) {
                    throw new IOException("a checkpoint is cut short");
                }
                at = momentOf(bytes, length);
                start = at;
                bytes.position(CHECKPOINT_HEADER_BYTES + length);
            }
            EntryReader reader = new EntryReader(bytes);
            for (Entry entry; (entry = reader.next()) != null; ) {
                follow(entry);
            }
        }

        /** The state may be large, so only its times are read. Format 3 has no date. */
        private Moment momentOf(ByteBuffer bytes, int length) throws IOException {
            Map<String, Long> times = new HashMap<>();
            try (JsonParser in =
                    JSON.createParser(bytes.array(), bytes.arrayOffset() + CHECKPOINT_HEADER_BYTES, length)) {
                for (JsonToken token; times.size() < 2 && (token = in.nextToken()) != null; ) {
                    String name = in.currentName();
                    if (token == JsonToken.VALUE_NUMBER_INT && ("now".equals(name) || "date".equals(name))) {
                        times.put(name, in.getLongValue());
                    } else if (name != null && !name.equals("snapshot")) {
                        in.skipChildren();
                    }
                }
            }
            return new Moment(0, times.getOrDefault("now", 0L), times.getOrDefault("date", at.epochMillis()));
        }

        private void follow(Entry entry) {
            if (entry instanceof Entry.Time next) {
                time = next;
            } else if (entry instanceof Entry.Cause) {
                before = at;
                at = new Moment(at.position() + 1, time.now(), time.epochMillis());
                failed = false;
            }
            changesSaves |= entry instanceof Entry.SaveWas;
            cutShort = entry instanceof Entry.CutShort && at.position() > 0;
            if (entry instanceof Entry.Other other && other.event() instanceof Event.Join join) {
                mark(Mark.Kind.JOIN, join.who().name() + " joined");
            } else if (entry instanceof Entry.Failure failure) {
                error(failure.text());
            } else if (entry instanceof Entry.Output output && output.code() == Codes.HANDLER_FAILED && !failed) {
                // Format 3 has only this trace of an exception.
                error(new String(output.body(), UTF_8));
            }
        }

        private void error(String text) {
            failed = true;
            Long marked = errorsAt.get(text);
            if ((marked == null || at.gameMillis() - marked >= SAME_ERROR_MILLIS) && mark(Mark.Kind.ERROR, text)) {
                errorsAt.put(text, at.gameMillis());
            }
        }

        private boolean mark(Mark.Kind kind, String text) {
            return counts.merge(kind, 1, Integer::sum) <= MAX_MARKS_OF_A_KIND
                    && marks.add(new Mark(kind, at, before, text));
        }
    }
}
