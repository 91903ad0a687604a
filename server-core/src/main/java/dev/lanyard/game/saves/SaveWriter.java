package dev.lanyard.game.saves;

import dev.lanyard.api.SaveFailed;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.game.meters.Faults;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.database.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets saves to the disk on the store's thread, tries again while that fails, and tells the game when they are there. */
@SuppressWarnings("FutureReturnValueIgnored") // Scheduled work reports its own failures.
public final class SaveWriter {
    private static final Logger LOG = LoggerFactory.getLogger(SaveWriter.class);
    private static final int MAX_UNACKNOWLEDGED = 50_000;
    private static final long RETRY_MILLIS = 1000;
    private static final String ALERT = "saving";

    private final Store store;
    private final InputQueue inputs;
    private final Faults faults;
    private final Alerts alerts;
    private final Queue<Input.TaskResult> unacknowledged = new LinkedBlockingQueue<>(MAX_UNACKNOWLEDGED);
    private final AtomicBoolean writeDue = new AtomicBoolean();

    /** Why the last write failed. Only the store's thread changes it. */
    private volatile @Nullable String failure;

    /** Why a player's data could not be turned into a save. */
    private volatile @Nullable String unencoded;

    /** It belongs to the store's thread. */
    private boolean retryDue;

    public SaveWriter(Store store, InputQueue inputs, Meters meters) {
        this.store = store;
        this.inputs = inputs;
        this.faults = meters.faults;
        this.alerts = meters.alerts;
    }

    /** Notes a save that never got as far as {@link #add}, which a stop has to tell of like any other loss. */
    void couldNotEncode(String why) {
        unencoded = why;
    }

    /** To be called before everyone is saved again. */
    public void forgetUnencoded() {
        unencoded = null;
    }

    /** Has these saves written together. It never waits for the disk. */
    void add(List<Save> group) {
        store.saves.add(group);
        writeSoon();
    }

    /** Delivers the event when everything saved so far is on disk. */
    public void acknowledge(long number, Record event) {
        if (!unacknowledged.offer(new Input.TaskResult(number, event))) {
            throw new IllegalStateException(
                    MAX_UNACKNOWLEDGED + " saves are waiting for the disk, which is the limit.");
        }
        writeSoon();
    }

    private void writeSoon() {
        if (writeDue.compareAndSet(false, true)) {
            store.thread.execute(this::write);
        }
    }

    private void write() {
        writeDue.set(false);
        // Taken first: whatever these acknowledge was added before them, so this write has it.
        List<Input.TaskResult> waiting = Stream.generate(unacknowledged::poll)
                .limit(unacknowledged.size())
                .toList();
        try {
            store.saves.write();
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
        SaveFailed failed = failure == null ? null : new SaveFailed(failure);
        if (!waiting.isEmpty()) {
            inputs.add(waiting.stream()
                    .<Input>map(result -> failed == null ? result : new Input.TaskResult(result.number(), failed))
                    .toList());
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

    /** Waits until everything is on disk or the game has to stop, and tells the supervisor which. */
    public void finish(Parent parent, Watchdog watchdog) throws InterruptedException {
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
    }
}
