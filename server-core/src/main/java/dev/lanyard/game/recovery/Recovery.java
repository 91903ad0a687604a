package dev.lanyard.game.recovery;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.definition.HandlerKind;
import dev.lanyard.engine.journal.Journal;
import dev.lanyard.engine.journal.JournalDisk;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.Ring;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.journal.Builds;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.ProcessState;
import dev.lanyard.game.saves.SavedState;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.SaveStore;
import dev.lanyard.storage.database.Saves;
import dev.lanyard.storage.database.Stamp;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what becomes of the journal that the last game process left. Recovery is exact, or does not happen. */
public final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    private static final int ATTEMPTS = 2;

    /** A request that fills the memory takes two, and is then skipped. */
    private static final int UNEXPLAINED_CRASHES = 3;

    private final JournalDisk disk;
    private final Builds builds;
    private final SaveStore saves;
    private final Executor storeThread;
    private final InstantSource clock;

    private @Nullable Incident incident;

    /** The journal of a process that ended unasked, as it was found, and what to say in a recording of it. */
    public record Incident(JournalReader journal, String note) {}

    public Recovery(JournalDisk disk, Builds builds, SaveStore saves, Executor storeThread, InstantSource clock) {
        this.disk = disk;
        this.builds = builds;
        this.saves = saves;
        this.storeThread = storeThread;
        this.clock = clock;
    }

    /** After {@link #attempt}: null if the last process ended as it was asked to. */
    public @Nullable Incident incident() {
        return incident;
    }

    /**
     * Returns null if the game is to start afresh, from its saves. Those are brought up to date first if they can be.
     *
     * @param keepWorld false if only the saves are wanted
     * @param last how the last process ended
     * @throws CompletionException with a {@link StoreException}, if the saves cannot be read or brought up to date
     */
    public @Nullable Recovered attempt(boolean keepWorld, ToChild.Ending last) {
        long number = 0;
        try {
            number = JournalReader.numbers(disk).stream().findFirst().orElse(0L);
            return number == 0 ? null : attempt(new JournalReader(disk, number), keepWorld, last);
        } catch (CompletionException unusableSaves) {
            throw unusableSaves;
        } catch (IOException | RuntimeException | LinkageError e) {
            setAside(
                    number,
                    e instanceof ProblemException problem
                            ? problem.problem().cause()
                            : e instanceof JournalReplay.Impossible ? e.getMessage() : "It cannot be read: " + e);
            return null;
        }
    }

    private @Nullable Recovered attempt(JournalReader journal, boolean keepWorld, ToChild.Ending last)
            throws IOException {
        Ring.State state = journal.state();
        if (state == Ring.State.ENDED || state == Ring.State.SET_ASIDE) {
            return null;
        } else if (state == Ring.State.BEHIND) {
            LOG.warn("The last game process had no journal when it ended, so the game starts from its saves");
            return null;
        }
        incident = journal.wasSuspended() ? null : new Incident(journal, "The game process ended.");
        Stamp stamp = onStore(saves::stamp);
        Ring marks = Journal.marksOf(disk, journal.number());
        if (marks.recoveries() >= ATTEMPTS) {
            throw new JournalReplay.Impossible("Recovering it has ended the game process " + ATTEMPTS + " times.");
        }
        marks.setRecoveries(marks.recoveries() + 1);
        JournalReplay replay = new JournalReplay(journal, builds);
        long start = System.nanoTime();
        World world = replay.run();
        long replayNanos = System.nanoTime() - start;
        FatalEvent fatal = FatalEvent.of(replay.tail.fatal(), replay.processState, replay.code.definition());
        if (!fatal.method().isEmpty()) {
            incident = new Incident(
                    journal,
                    fatal.method()
                            + (fatal.aborted()
                                    ? " was aborted."
                                    : fatal.pardoned() ? " was stuck." : " was running when the game process ended."));
        }
        boolean stopping = state != Ring.State.RUNNING;
        if (!replay.processState.agreesWith(stamp)) {
            if (!stopping) {
                throw new JournalReplay.Impossible(
                        "The saves are not the ones that it was written with, and they count.");
            }
        } else if (stopping || !keepWorld) {
            saveOnly(replay, stamp, fatal, marks);
        } else {
            world.advanceTo(marks.time());
            Change.Crash crash = fatal.after(replay.processState.crash(), world.now(), last);
            if (crash.unexplained() >= UNEXPLAINED_CRASHES) {
                throw new JournalReplay.Impossible(
                        last == ToChild.Ending.OUT_OF_MEMORY
                                ? "Its world keeps running out of memory (" + Keys.GAME_MEMORY_MB.key() + ")."
                                : "Its world keeps ending the process outside its events, as a background task can.");
            }
            settle(replay.processState, stamp);
            marks.setRecoveries(0);
            Journal reopened = reopen(journal, replay);
            return new Recovered(
                    world,
                    replay.code,
                    replay.processState,
                    reopened,
                    new Backlog(journal, replay.first, replay.processState.outputs(), replay.tail.cutShort()),
                    crash,
                    fatal.results(),
                    replay.tail.cutShort(),
                    replayNanos);
        }
        Journal.setState(
                disk, journal.number(), state == Ring.State.GIVEN_UP ? Ring.State.SET_ASIDE : Ring.State.ENDED);
        return null;
    }

    /** A disk that is full costs the journal, and not the world that has been read from it. */
    private Journal reopen(JournalReader journal, JournalReplay replay) throws IOException {
        try {
            return Journal.reopen(disk, journal, replay.first, replay.tail, clock.millis());
        } catch (IOException e) {
            return Journal.failed(disk, journal.number(), String.valueOf(e.getMessage()));
        }
    }

    /** The database may have taken commits that the journal never heard the end of. */
    private static void settle(ProcessState processState, Stamp stamp) {
        if (stamp.world() == processState.world()) {
            processState.apply(new Change.Committed(stamp.number()));
        }
    }

    /** Does what an orderly stop would have, but for the stop handlers. */
    private void saveOnly(JournalReplay replay, Stamp stamp, FatalEvent fatal, Ring marks) {
        ProcessState processState = replay.processState;
        settle(processState, stamp);
        List<Save> changed = new ArrayList<>();
        List<Save> deleted = new ArrayList<>();
        processState.unsaved().forEach(held -> (held.deleted() ? deleted : changed).add(held.save()));
        // A leave handler may be what kept the last process from stopping.
        boolean leaveIsSafe = replay.code.definition().of(HandlerKind.LEAVE).stream()
                        .map(Handler::toString)
                        .noneMatch(fatal.method()::equals)
                && marks.recoveries() == 1;
        changed.addAll(leaveIsSafe ? replay.dismissEveryone() : List.of());
        SavedState state = replay.savedState();
        changed.addAll(state.players().values());
        changed.addAll(state.world());
        if (replay.code.definition().savesAnything()) {
            int attempts = marks.recoveries();
            // If the saves cannot be written, the journal is not to blame, and is tried again at the next start.
            marks.setRecoveries(attempts - 1);
            onStore(() -> {
                deleted.addAll(state.world().isEmpty() ? List.of() : state.goneOf(saves.loadWorld()));
                saves.add(new Saves.Commit(
                        new Stamp(processState.world(), processState.offered() + 1), changed, deleted));
                saves.write();
                return true;
            });
            LOG.info("The saves have been brought up to date from the journal of the last game process");
        }
    }

    private void setAside(long number, @Nullable String why) {
        LOG.error(
                "The last game process's world cannot be recovered, so the game starts from its saves. Its journal is kept in journal/{}. {}",
                number,
                why);
        try {
            Journal.setState(disk, number, Ring.State.SET_ASIDE);
        } catch (IOException | IllegalArgumentException unreadable) {
            LOG.debug("It is not marked: {}", unreadable.toString());
        }
    }

    private <T> T onStore(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, storeThread).join();
    }
}
