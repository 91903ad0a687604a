package dev.lanyard.engine.replay;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Past;
import dev.lanyard.admin.Past.Mark;
import dev.lanyard.admin.Past.Moment;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.EntryReader;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.engine.journal.SegmentOutline;
import dev.lanyard.engine.journal.SegmentSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Knows where a history's checkpoints, moments and marks are, and runs none of its code. It is for one thread at a time. */
public final class PastIndex {
    private static final int CHAPTERS_IN_MEMORY = 3;

    private final SegmentSource source;

    /** Those that will not change. */
    private final Map<Segment, SegmentOutline> outlines = new HashMap<>();

    /** The one that was used longest ago is first. */
    private final Map<Heading, Chapter> loaded = new LinkedHashMap<>(8, 1, true);

    private List<Segment> segments = List.of();
    private List<Heading> headings = List.of();
    private List<Mark> marks = List.of();

    /** What is known of a {@link Chapter} without reading it. */
    private record Heading(List<Segment> segments, Moment start, Moment last, boolean unfinished) {}

    public PastIndex(SegmentSource source) {
        this.source = source;
        refresh();
    }

    /** Takes in what a journal has gained and shed. */
    public void refresh() {
        segments = source.segments();
        outlines.keySet().retainAll(Set.copyOf(segments));
        List<Heading> found = new ArrayList<>();
        List<Mark> marked = new ArrayList<>();
        boolean unbroken = false;
        for (int i = 0; i < segments.size(); i++) {
            Segment segment = segments.get(i);
            SegmentOutline outline = outline(segment, i + 1 == segments.size());
            boolean follows = segment.start() == Segment.Start.CHECKPOINT || segment.start() == Segment.Start.RECOVERY;
            unbroken = outline != null && (outline.start() != null || (unbroken && follows));
            if (outline != null && unbroken) {
                add(segment, outline, found, marked);
            } else if (outline == null) {
                // As in a recording, only what leads up to the end without a gap counts.
                found.clear();
                marked.clear();
            }
        }
        if (found.isEmpty()) {
            throw new ProblemException(
                    "The recording has no checkpoint to start from.", "The log of the server that made it says why.");
        }
        Heading newest = found.get(found.size() - 1);
        if (newest.unfinished()) {
            Chapter chapter = chapter(newest);
            marked.add(new Mark(
                    Mark.Kind.CRASH,
                    newest.last(),
                    chapter.moment(chapter.runnable()),
                    "This event had not ended when the game did, or got stuck."));
        }
        headings = found;
        marks = marked;
    }

    /** Null if a running game has shed it meanwhile, or a loss of power has torn it. */
    private @Nullable SegmentOutline outline(Segment segment, boolean newest) {
        SegmentOutline outline = outlines.get(segment);
        try {
            outline = outline != null ? outline : source.outline(segment);
        } catch (ProblemException e) {
            if (newest || segment.journal() == 0) {
                throw e;
            }
            return null;
        }
        // A checkpoint is written a moment after its segment has begun.
        if (!newest && (outline.start() != null || !segment.checkpointed())) {
            outlines.put(segment, outline);
        }
        return outline;
    }

    private static void add(Segment segment, SegmentOutline outline, List<Heading> found, List<Mark> marked) {
        Moment previous = found.isEmpty() ? null : found.get(found.size() - 1).last();
        List<Segment> segments = new ArrayList<>();
        Moment start;
        Moment opening;
        if (outline.start() != null) {
            start = in(segment, outline.start());
            opening = start;
        } else {
            Heading continued = found.remove(found.size() - 1);
            segments.addAll(continued.segments());
            start = continued.start();
            opening = continued.last();
        }
        segments.add(segment);
        if (previous != null) {
            markStart(segment, opening, previous).ifPresent(marked::add);
        }
        for (Mark mark : outline.marks()) {
            Moment before = mark.before().position() == 0 ? opening : in(segment, mark.before());
            marked.add(new Mark(
                    mark.kind(), mark.at().position() == 0 ? opening : in(segment, mark.at()), before, mark.text()));
        }
        Moment last = outline.last() == null ? opening : in(segment, outline.last());
        found.add(new Heading(segments, start, last, outline.cutShort()));
    }

    private static Optional<Mark> markStart(Segment segment, Moment at, Moment before) {
        return switch (segment.start()) {
            case CHECKPOINT -> Optional.empty();
            case CODE -> Optional.of(new Mark(Mark.Kind.RELOAD, at, before, "The code was reloaded."));
            case REWIND -> Optional.of(new Mark(Mark.Kind.REWIND, at, before, "The game was rewound."));
            case RECOVERY ->
                Optional.of(new Mark(Mark.Kind.CRASH, at, before, "The game process ended, and was recovered."));
        };
    }

    private static Moment in(Segment segment, Moment counted) {
        return new Moment(segment.position() + counted.position(), counted.gameMillis(), counted.epochMillis());
    }

    public Moment first() {
        return headings.get(0).start();
    }

    public Moment last() {
        return headings.get(headings.size() - 1).last();
    }

    /** Oldest first. A history does not hold the reports that were made of it. */
    public List<Mark> marks() {
        return marks;
    }

    /** The ids of the builds that ran. */
    public Set<String> builds() {
        return headings.stream()
                .map(heading -> heading.segments().get(0).build())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public String buildAt(long position) {
        return headings.get(chapterAt(position)).segments().get(0).build();
    }

    public Moment moment(long position) {
        return find(Moment::position, position);
    }

    public Moment atTimeOfDay(long epochMillis) {
        return find(Moment::epochMillis, epochMillis);
    }

    /** Of a time that a rewind has made happen twice, the later. */
    public Moment atGameTime(long gameMillis) {
        return find(Moment::gameMillis, gameMillis);
    }

    /** In a journal: the same among the moments that have led to the last, so never an undone one. Null if it is too early. */
    public @Nullable Moment leadingToLast(long gameMillis) {
        long limit = last().position();
        for (int number = headings.size() - 1; number >= 0; number--) {
            Heading heading = headings.get(number);
            if (heading.start().position() > limit) {
                continue;
            }
            if (heading.start().gameMillis() <= gameMillis) {
                Chapter chapter = chapter(heading);
                return chapter.moment(
                        Math.min(chapter.find(Moment::gameMillis, gameMillis), chapter.find(Moment::position, limit)));
            } else if (heading.segments().get(0).start() == Segment.Start.REWIND) {
                limit = requireNonNull(chapter(heading).checkpoint().rewoundTo());
            }
        }
        return null;
    }

    /** What the history says of characters' saves after a moment, oldest first. */
    public List<Entry.SaveWas> savesAfter(long position) {
        List<Entry.SaveWas> saves = new ArrayList<>();
        Segment previous = null;
        for (Heading heading : headings.subList(chapterAt(position), headings.size())) {
            for (Segment segment : heading.segments()) {
                if (previous != null && segments.indexOf(segment) != segments.indexOf(previous) + 1) {
                    throw new ProblemException("Some of what followed that moment is missing.", "Choose a later one.");
                }
                previous = segment;
                SegmentOutline outline = outlines.get(segment);
                if (outline == null || outline.changesSaves()) {
                    saves.addAll(new EntryReader(source.read(segment)).savesAfter(position - segment.position()));
                }
            }
        }
        return saves;
    }

    private Moment find(ToLongFunction<Moment> key, long value) {
        Heading heading = headings.get(lastBeginning(key, value));
        if (value >= key.applyAsLong(heading.last())) {
            return heading.last();
        }
        Chapter chapter = chapter(heading);
        return chapter.moment(chapter.find(key, value));
    }

    private int lastBeginning(ToLongFunction<Moment> key, long value) {
        int number = headings.size() - 1;
        while (number > 0 && key.applyAsLong(headings.get(number).start()) > value) {
            number--;
        }
        return number;
    }

    /** Backwards if {@code count} is negative. It stops at either end. */
    public Moment step(long position, Past.Step step, int count) {
        int number = chapterAt(position);
        Chapter chapter = chapter(number);
        int at = chapter.find(Moment::position, position);
        int way = Integer.signum(count);
        for (long left = Math.abs((long) count); left > 0; ) {
            at += way;
            if (at < 0 || at > chapter.size()) {
                number += way;
                if (number < 0 || number == headings.size()) {
                    return way < 0 ? first() : last();
                }
                chapter = chapter(number);
                at = way < 0 ? chapter.size() : 0;
            }
            // An ordinary checkpoint is the same moment as the event before it.
            boolean stop = step == Past.Step.EVENT
                    ? at > 0 || chapter.first().start() != Segment.Start.CHECKPOINT
                    : at > 0 && chapter.event(at).cause() instanceof Entry.Due;
            left -= stop ? 1 : 0;
        }
        return chapter.moment(at);
    }

    /** The segments from the checkpoint before a moment, each with its bytes up to and including that moment's event. */
    public Map<Segment, ByteBuffer> leadingTo(long position) {
        Heading heading = headings.get(chapterAt(position));
        Chapter chapter = chapter(heading);
        RecordedEvent event = eventAt(chapter, position);
        Map<Segment, ByteBuffer> parts = new LinkedHashMap<>();
        Segment own = null;
        for (Segment segment : heading.segments()) {
            if (segment.position() < event.at().position()) {
                parts.put(segment, ByteBuffer.wrap(source.read(segment)));
                own = segment;
            }
        }
        requireNonNull(parts.get(own)).limit(event.end());
        return parts;
    }

    static RecordedEvent eventAt(Chapter chapter, long position) {
        int number = chapter.find(Moment::position, position);
        if (number == 0) {
            throw new ProblemException("This moment is a checkpoint, and no event led to it.", "Step to an event.");
        }
        return chapter.event(number);
    }

    public int format() {
        return source.format();
    }

    int chapters() {
        return headings.size();
    }

    int chapterAt(long position) {
        return lastBeginning(Moment::position, position);
    }

    Moment startOf(int chapter) {
        return headings.get(chapter).start();
    }

    Moment endOf(int chapter) {
        return headings.get(chapter).last();
    }

    Chapter chapter(int number) {
        return chapter(headings.get(number));
    }

    private Chapter chapter(Heading heading) {
        Chapter chapter = loaded.get(heading);
        if (chapter == null) {
            loaded.keySet().removeIf(shorter -> shorter.start().equals(heading.start()));
            if (loaded.size() == CHAPTERS_IN_MEMORY) {
                loaded.remove(loaded.keySet().iterator().next());
            }
            chapter = Chapter.read(source, heading.segments(), heading.start(), heading.last(), heading.unfinished());
            loaded.put(heading, chapter);
        }
        return chapter;
    }
}
