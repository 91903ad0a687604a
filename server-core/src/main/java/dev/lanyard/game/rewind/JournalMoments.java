package dev.lanyard.game.rewind;

import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.journal.JournalDisk;
import dev.lanyard.engine.journal.JournalSegments;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.engine.replay.Cursor;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.engine.state.HeapGuard;
import dev.lanyard.game.journal.Builds;
import dev.lanyard.game.journal.Code;
import dev.lanyard.settings.Keys;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Replays moments of the running game's own journal, exactly or not at all. It is for one thread at a time. */
public final class JournalMoments {
    /** A segment's events take about so many times its size in memory. */
    private static final int EXPANSION = 6;

    private final JournalDisk disk;
    private final Builds builds;

    /** Loaded apart from the running code, so that a replay shares nothing with it; and kept, as rewinds come in series. */
    private @Nullable Code last;

    public JournalMoments(JournalDisk disk, Builds builds) {
        this.disk = disk;
        this.builds = builds;
    }

    /** Throws {@link ProblemException} with why it cannot be had. */
    Replayed at(long journal, long position) {
        PastIndex index = open(journal);
        if (position < index.first().position() || position > index.last().position()) {
            throw new ProblemException("That moment is not in the journal, or no longer is.", "Choose another.");
        }
        return replay(index, index.moment(position).position());
    }

    /** The world as it was so long before the present game time. It throws as {@link #at} does. */
    Replayed before(long journal, long now, long millis) {
        PastIndex index = open(journal);
        Past.Moment moment = index.leadingToLast(now - millis);
        if (moment == null) {
            throw new ProblemException(
                    String.format(
                            Locale.ROOT,
                            "The journal goes back only %.1f s.",
                            Math.floor(Math.max(0, now - index.first().gameMillis()) / 100.0) / 10),
                    "It begins when the game starts, and keeps what " + Keys.RECORDER_MINUTES.key() + " and "
                            + Keys.RECORDER_MB.key() + " allow.");
        }
        Replayed replayed = replay(index, moment.position());
        replayed.world().advanceTo(now - millis);
        return replayed;
    }

    private PastIndex open(long journal) {
        return new PastIndex(new JournalSegments(disk, journal) {
            @Override
            public byte[] read(Segment segment) {
                byte[] bytes = super.read(segment);
                HeapGuard.require((long) EXPANSION * bytes.length);
                return bytes;
            }
        });
    }

    private Replayed replay(PastIndex index, long position) {
        String build = index.buildAt(position);
        Code code = last != null && last.id().equals(build) ? last : builds.open(build);
        last = code;
        code.whyUnrecoverable().ifPresent(line -> {
            throw new ProblemException(
                    "A replay would repeat a side effect. " + line, "Move it into a background task.");
        });
        Cursor cursor = new Cursor(index, id -> code.definition());
        Replayed replayed = Replayed.at(
                position,
                cursor,
                code.effects(),
                code.definition().savedType() == null ? List.of() : index.savesAfter(position));
        Past.Moment differs = cursor.differenceBefore(position);
        if (differs != null) {
            throw new ProblemException(
                    "The game is not deterministic: its replay sends something else at " + differs.gameMillis()
                            + " ms of game time.",
                    "Heed the compiler's warnings. lanyard replay shows the difference in a recording.");
        }
        return replayed;
    }
}
