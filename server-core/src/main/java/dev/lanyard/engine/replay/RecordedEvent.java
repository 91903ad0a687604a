package dev.lanyard.engine.replay;

import dev.lanyard.admin.Past;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.RecordingFile;
import java.util.List;

/**
 * One event of a history.
 *
 * @param effects the entries up to the next event: what it sent, threw and put off
 * @param end how many bytes of its segment there are up to the next event
 */
record RecordedEvent(Past.Moment at, Entry.Cause cause, List<Entry> effects, int end) {
    /** Whether the game process ended during it, so that some of its output is missing. */
    boolean wasCutShort() {
        return effects.contains(new Entry.CutShort());
    }

    /** Whether it is known to go the same way without its messages being encoded, which is a third of a replay's work. */
    boolean needsNoMessages(int format) {
        for (Entry effect : effects) {
            if (effect instanceof Entry.Failure || effect instanceof Entry.CutShort) {
                return false;
            }
        }
        return format == RecordingFile.FORMAT;
    }
}
