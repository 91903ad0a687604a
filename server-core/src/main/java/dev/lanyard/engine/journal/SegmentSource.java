package dev.lanyard.engine.journal;

import java.util.List;

/** The segments of a recording or of a journal. Its methods throw {@link ProblemException} if they cannot be read. */
public interface SegmentSource {
    /** Those that there are now, oldest first. A segment has fewer events than there are positions up to the next. */
    List<Segment> segments();

    SegmentOutline outline(Segment segment);

    /** Its checkpoint, if it has one, and its entries. */
    byte[] read(Segment segment);

    /** That of {@link RecordingFile}. */
    int format();
}
