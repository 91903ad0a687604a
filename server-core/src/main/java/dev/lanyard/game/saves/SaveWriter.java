package dev.lanyard.game.saves;

import dev.lanyard.api.SaveFailed;
import dev.lanyard.engine.journal.Journal;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.game.meters.Faults;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.storage.database.SaveStore;
import dev.lanyard.storage.database.Saves;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.database.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets saves to the disk on the store's thread, tries again while that fails, and tells the game when they are there. */
@SuppressWarnings("FutureReturnValueIgnored") // Scheduled work reports its own failures.
public final class SaveWriter {
    private static final Logger LOG = LoggerFactory.getLogger(SaveWriter.class);
    private static final long RETRY_MILLIS = 1000;
    private static final String ALERT = "saving";

    private final Store store;
    private final SaveStore saves;
    private final GameJournal journal;
    private final InputQueue inputs;
    private final Faults faults;
    private final Alerts alerts;

    /** Why the last write failed. Only the store's thread changes it. */
    private volatile @Nullable String failure;

    /** Why a player's data could not be turned into a save. */
    private volatile @Nullable String unencoded;

    /** It belongs to the store's thread. */
    private boolean retryDue;

    /** The latest commit that is not on disk; 0 if none. It belongs to the store's thread. */
    private long unwritten;

    public SaveWriter(Store store, SaveStore saves, GameJournal journal, InputQueue inputs, Meters meters) {
        this.store = store;
        this.saves = saves;
        this.journal = journal;
        this.inputs = inputs;
        this.faults = meters.faults;
        this.alerts = meters.alerts;
    }

    /** Notes state that could not be turned into a save, which a stop has to tell of like any other loss. */
    void couldNotEncode(IllegalArgumentException why) {
        unencoded = why.getMessage();
        faults.threw("Saving", why);
    }

    /** To be called before everyone is saved again. */
    public void forgetUnencoded() {
        unencoded = null;
    }

    /**
     * Has a commit written, if there is one. It never waits for the disk.
     *
     * @param waiting the events to deliver once it and all before it are on disk
     * @param done runs on the main loop after the first attempt
     */
    void write(Saves.@Nullable Commit commit, List<Input.TaskResult> waiting, Runnable done) {
        store.thread.execute(() -> {
            if (commit != null) {
                // After a loss of power, the saves must not be ahead of the journal.
                journal.with(Journal::force);
                saves.add(commit);
                unwritten = commit.stamp().number();
            }
            write();
            SaveFailed failed = failure == null ? null : new SaveFailed(failure);
            inputs.urgently().execute(done);
            inputs.add(waiting.stream()
                    .<Input>map(result -> failed == null ? result : new Input.TaskResult(result.number(), failed))
                    .toList());
        });
    }

    private void write() {
        try {
            saves.write();
            if (unwritten != 0) {
                Change committed = new Change.Committed(unwritten);
                inputs.urgently().execute(() -> journal.change(committed));
                unwritten = 0;
            }
            if (failure != null) {
                LOG.info("Saving works again, and everything that waited has been written");
                alerts.clear(ALERT);
            }
            failure = null;
        } catch (RuntimeException | Error e) {
            String before = failure;
            failure = StoreException.explain(e);
            retryLater();
            alerts.raise(
                    ALERT,
                    "Saving fails. " + failure
                            + " Progress is kept in memory, and saved once that is mended; stopping the game before then would lose it.");
            // The alert lasts, and a stack for every retry would bury what the host is asked.
            if (!failure.equals(before)) {
                faults.threw("Saving", e);
            }
        }
    }

    private void retryLater() {
        if (!retryDue) {
            retryDue = true;
            store.thread.schedule(
                    () -> {
                        retryDue = false;
                        write();
                    },
                    RETRY_MILLIS,
                    TimeUnit.MILLISECONDS);
        }
    }

    /** Writes what waits, and says why not everything is saved, if it is not. */
    public CompletableFuture<Optional<String>> flush() {
        String known = failure;
        CompletableFuture<Optional<String>> written = settle();
        // Each try at a locked database takes seconds to fail.
        return (known == null
                        ? written
                        : written.completeOnTimeout(Optional.of(known), RETRY_MILLIS, TimeUnit.MILLISECONDS))
                .thenApply(problem -> problem.or(() -> Optional.ofNullable(unencoded)));
    }

    private CompletableFuture<Optional<String>> settle() {
        return CompletableFuture.supplyAsync(
                        () -> {
                            write();
                            store.keepFiles();
                            return Optional.ofNullable(failure);
                        },
                        store.thread)
                .exceptionally(thrown -> Optional.of(StoreException.explain(thrown)));
    }

    /** Waits until everything is on disk or the game has to stop, tells the supervisor which, and returns true for the former. */
    public boolean finish(Parent parent, Watchdog watchdog) throws InterruptedException {
        Optional<String> problem = settle().join();
        while (problem.isPresent() && watchdog.hasTimeLeft()) {
            Thread.sleep(RETRY_MILLIS / 4);
            problem = settle().join();
        }
        int waiting = store.saves.unwritten().size();
        String what = waiting == 0 ? "everything" : waiting + (waiting == 1 ? " character" : " characters");
        parent.send(problem.or(() -> Optional.ofNullable(unencoded))
                .<FromChild>map(cause -> new FromChild.Step("The game could not save " + what + ": " + cause, true))
                .orElseGet(FromChild.Saved::new));
        return problem.isEmpty();
    }
}
