package dev.lanyard.game.recovery;

import static java.util.Objects.requireNonNull;

import dev.lanyard.api.Task;
import dev.lanyard.engine.journal.Checkpoint;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.EntryReader;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.engine.replay.Replay;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.PlayerInfo;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.journal.Builds;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.Code;
import dev.lanyard.game.journal.ProcessState;
import dev.lanyard.game.saves.SavedClass;
import dev.lanyard.game.saves.SavedState;
import dev.lanyard.storage.database.Save;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a journal from its last checkpoint, silently and on the code that wrote it, and checks its output and saves. */
final class JournalReplay implements Replay.Requests {
    final Segment first;
    final JournalReader.Tail tail;
    final ProcessState processState;
    final Code code;

    private final Replay replay;
    private final @Nullable SavedClass savedClass;

    /** The saves of those who have just left, by their ids. */
    private final Map<Long, Save> departed = new HashMap<>();

    private final Map<Long, PlayerInfo> players = new HashMap<>();

    /** It cannot be done exactly. The message says why. */
    static final class Impossible extends RuntimeException {
        private static final long serialVersionUID = 1;

        Impossible(String why) {
            super(why);
        }
    }

    /** Throws {@link Impossible}, or another exception if the journal does not make sense. */
    JournalReplay(JournalReader journal, Builds builds) throws IOException {
        List<Segment> segments = journal.segments();
        int index = segments.size();
        Checkpoint checkpoint = null;
        while (checkpoint == null) {
            if (--index < 0) {
                throw new Impossible("It has no checkpoint that is whole.");
            }
            checkpoint = journal.checkpoint(segments.get(index));
        }
        first = segments.get(index);
        tail = journal.tail(first, true);
        if (journal.isDamaged(first, tail)) {
            throw new Impossible("It is damaged.");
        }
        processState = ProcessState.decode(checkpoint.processState());
        code = builds.open(first.build());
        code.whyUnrecoverable().ifPresent(line -> {
            throw new Impossible("A replay would repeat a side effect. " + line);
        });
        savedClass = SavedClass.of(code.definition());
        replay = new Replay(code.definition(), this);
        Entry.Checkpoint start = checkpoint.world();
        start.snapshot().playerInfos().forEach(who -> players.put(who.id(), who));
        replay.check(start);
    }

    World run() {
        for (ByteBuffer entries : tail.entries()) {
            EntryReader reader = new EntryReader(entries);
            for (Entry entry; (entry = reader.next()) != null; ) {
                follow(entry);
            }
        }
        if (tail.cutShort()) {
            follow(new Entry.CutShort());
        }
        refuseDifference();
        // The game's code may have interrupted its own thread.
        Thread.interrupted();
        return replay.world();
    }

    private void follow(Entry entry) {
        if (entry instanceof Entry.Other other && other.event() instanceof Event.Join join) {
            players.put(join.who().id(), join.who());
        }
        if (!replay.check(entry)) {
            refuseDifference();
        }
        Change change = processState.follow(entry);
        if (change instanceof Change.Unsaved left && left.player() != 0) {
            Save again = departed.remove(left.player());
            compare(
                    again != null && SavedState.digest(again) == SavedState.digest(left.save()),
                    "The save of " + left.save().player() + " is");
        } else if (change instanceof Change.Committing commit) {
            compare(savedState().digest() == commit.digest(), "The saved data is");
        }
    }

    private void refuseDifference() {
        List<String> difference = replay.finish().difference();
        if (!difference.isEmpty()) {
            throw new Impossible("The game is not deterministic. "
                    + difference.stream().map(String::strip).collect(Collectors.joining(" ")));
        }
    }

    private void compare(boolean same, String what) {
        if (!same) {
            throw new Impossible("The game is not deterministic. " + what + " different at "
                    + replay.world().now() + " ms of game time.");
        }
    }

    SavedState savedState() {
        return SavedState.of(replay.world(), savedClass, notes -> {}, tooLarge -> {}, List.of());
    }

    /** Has everyone leave, and returns their saves. */
    Collection<Save> dismissEveryone() {
        departed.clear();
        replay.world().game().players().forEach(player -> replay.world().leave(player.id()));
        return departed.values();
    }

    @Override
    public void start(long number, Task<?> task) {
        processState.started(number, task, false, code.definition().states());
    }

    @Override
    public void acknowledgeSaves(long number, Record event) {
        processState.started(number, event, true, code.definition().states());
    }

    @Override
    public void save(Map<Long, Object> data) {
        data.forEach((id, value) -> {
            if (savedClass != null && replay.world().game().player(id).isEmpty()) {
                PlayerInfo who = requireNonNull(players.get(id));
                try {
                    departed.put(id, savedClass.write(who.name(), who.character(), value, notes -> {}));
                } catch (IllegalArgumentException tooLargeThenToo) {
                    departed.remove(id);
                }
            }
        });
    }
}
