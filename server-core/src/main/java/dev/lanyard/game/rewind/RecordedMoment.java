package dev.lanyard.game.rewind;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.journal.RecordingSegments;
import dev.lanyard.engine.replay.Cursor;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.game.journal.Code;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.storage.journal.BuildsThatRan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replays the moment of a recording that a game is to play on from. */
public final class RecordedMoment {
    private static final Logger LOG = LoggerFactory.getLogger(RecordedMoment.class);
    private static final String REMEDY =
            "Choose a later moment, or run it on code that is nearer to what was recorded.";

    private RecordedMoment() {}

    /** Throws {@link ProblemException} if today's code cannot hold it. The saves are scratch, so other state may be emptied. */
    public static Earlier read(ToChild.From from, Path trustedBuilds, Path game, Code today) {
        RecordingFile recording = new RecordingFile(Path.of(from.file()));
        PastIndex index = new PastIndex(new RecordingSegments(recording));
        try (BuildsThatRan builds = BuildsThatRan.of(recording, trustedBuilds, () -> game)) {
            builds.agree();
            Cursor cursor = new Cursor(index, builds);
            Earlier moment = Replayed.at(from.position(), cursor, today.effects(), savesAt(from.position(), index))
                    .into(today.definition(), true, REMEDY);
            if (cursor.differenceBefore(from.position()) != null) {
                LOG.warn(Cursor.DIFFERS);
            }
            if (!moment.state().emptied().isEmpty()) {
                LOG.warn("Playing on without some state. {}", moment.state().emptied());
            }
            return moment;
        } catch (GameException e) {
            throw new ProblemException(
                    "The recording does not fit this game, which differs from its own in the protocol or in what is @Saved.",
                    "Run it on code that is nearer to what was recorded.");
        }
    }

    /** There is no database to ask about those who had left for good by then. */
    private static List<Entry.SaveWas> savesAt(long position, PastIndex index) {
        List<Entry.SaveWas> saves =
                new ArrayList<>(index.savesAfter(index.first().position()));
        Collections.reverse(saves);
        saves.addAll(0, index.savesAfter(position));
        return saves;
    }
}
