package dev.lanyard.engine.journal;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All of a recording's segments. Those of format 3 have an empty build. */
public final class RecordingSegments implements SegmentSource {
    private final RecordingFile file;
    private final int format;
    private final Map<Segment, Integer> numbers = new LinkedHashMap<>();

    public RecordingSegments(RecordingFile file) {
        this.file = file;
        format = file.report().format();
        for (RecordingFile.Part part : file.parts()) {
            long position = (long) numbers.size() << Integer.SIZE;
            numbers.put(new Segment(0, position, part.since(), part.start(), part.build()), part.number());
        }
    }

    @Override
    public List<Segment> segments() {
        return List.copyOf(numbers.keySet());
    }

    @Override
    public SegmentOutline outline(Segment segment) {
        return file.outline(requireNonNull(numbers.get(segment)), segment.since());
    }

    @Override
    public byte[] read(Segment segment) {
        return file.segment(requireNonNull(numbers.get(segment)));
    }

    @Override
    public int format() {
        return format;
    }
}
