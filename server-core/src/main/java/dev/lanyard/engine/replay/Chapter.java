package dev.lanyard.engine.replay;

import dev.lanyard.admin.Past.Moment;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.EntryReader;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.engine.journal.SegmentSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A checkpoint and the events up to the next one, in memory. That is one segment, and more after a recovery. Its
 * moments are numbered by how many of its events have run.
 *
 * @param unfinished whether its last event is the one that ended or hung the game, which only a debugger gets to run
 */
record Chapter(
        Segment first, Entry.Checkpoint checkpoint, Moment start, List<RecordedEvent> events, boolean unfinished) {
    /** Reads no further than {@code last}. */
    static Chapter read(SegmentSource source, List<Segment> segments, Moment start, Moment last, boolean unfinished) {
        Entry.Checkpoint checkpoint = null;
        List<RecordedEvent> events = new ArrayList<>();
        for (Segment segment : segments) {
            EntryReader reader = new EntryReader(source.read(segment));
            Entry.Time time = new Entry.Time(start.gameMillis(), start.epochMillis());
            long position = segment.position();
            int end = 0;
            for (Entry entry; (entry = reader.next()) != null; end = reader.offset()) {
                if (entry instanceof Entry.Checkpoint found) {
                    checkpoint = checkpoint == null ? found : checkpoint;
                } else if (entry instanceof Entry.Time next) {
                    time = next;
                } else if (entry instanceof Entry.Cause cause) {
                    if (position++ > segment.position()) {
                        endLast(events, end);
                    }
                    Moment at = new Moment(position, time.now(), time.epochMillis());
                    events.add(new RecordedEvent(at, cause, new ArrayList<>(2), 0));
                } else if (!events.isEmpty() && !(entry instanceof Entry.Taken)) {
                    events.get(events.size() - 1).effects().add(entry);
                }
            }
            if (position > segment.position()) {
                endLast(events, end);
            }
        }
        if (checkpoint == null) {
            throw new ProblemException("That moment's checkpoint is gone or damaged.", "Choose a later moment.");
        }
        events.removeIf(event -> event.at().position() > last.position());
        return new Chapter(segments.get(0), checkpoint, start, events, unfinished && !events.isEmpty());
    }

    private static void endLast(List<RecordedEvent> events, int end) {
        RecordedEvent last = events.get(events.size() - 1);
        events.set(events.size() - 1, new RecordedEvent(last.at(), last.cause(), last.effects(), end));
    }

    int size() {
        return events.size();
    }

    /** How many of its events are safe to run. */
    int runnable() {
        return events.size() - (unfinished ? 1 : 0);
    }

    /** The event that leads to moment {@code number}, from 1. */
    RecordedEvent event(int number) {
        return events.get(number - 1);
    }

    Moment moment(int number) {
        return number == 0 ? start : event(number).at();
    }

    /** The last moment whose key is not above the value, or else 0. */
    int find(ToLongFunction<Moment> key, long value) {
        int low = 0;
        for (int high = size(); low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (key.applyAsLong(moment(middle)) <= value) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** A describer that knows everyone in it. */
    MessageDescriber describer(GameDefinition definition) {
        MessageDescriber describer = new MessageDescriber(definition);
        describer.follow(checkpoint);
        events.forEach(event -> describer.follow(event.cause()));
        return describer;
    }
}
