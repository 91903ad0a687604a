package dev.lanyard.game;

import dev.lanyard.api.SaveFailed;
import dev.lanyard.control.FromChild;
import dev.lanyard.control.Parent;
import dev.lanyard.game.meters.Faults;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.store.Save;
import dev.lanyard.store.Store;
import dev.lanyard.store.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets saves to the disk on the store's thread, tries again while that fails, and tells the game when they are there. */
@SuppressWarnings("FutureReturnValueIgnored") // Scheduled work reports its own failures.
final class SaveWriter {
    private static final Logger LOG = LoggerFactory.getLogger(SaveWriter.class);
    private static final int MAX_UNACKNOWLEDGED = 50_000;
    private static final long RETRY_MILLIS = 1000;

    private final Store store;
    private final Inputs inputs;
    private final Faults faults;
    private final Queue<Input.TaskResult> unacknowledged = new LinkedBlockingQueue<>(MAX_UNACKNOWLEDGED);
    private final AtomicBoolean writeDue = new AtomicBoolean();

    // These two belong to the store's thread.
    private @Nullable String failure;
    private boolean retryDue;

    SaveWriter(Store store, Inputs inputs, Meters meters) {
        this.store = store;
        this.inputs = inputs;
        this.faults = meters.faults;
    }

    /** Has these saves written together. It never waits for the disk. */
    void add(List<Save> group) {
        store.saves.add(group);
        writeSoon();
    }

    /** Delivers the event when everything saved so far is on disk. */
    void acknowledge(long number, Record event) {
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
            }
            failure = null;
        } catch (StoreException e) {
            faults.threw("Saving", e);
            failure = String.valueOf(e.getMessage());
            retryLater();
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

    /** Waits until everything is on disk or the game has to stop, and tells the supervisor what was lost. */
    void finish(Parent parent, Watchdog watchdog) throws InterruptedException {
        finish(watchdog::hasTimeLeft).ifPresent(problem -> parent.send(new FromChild.Step(problem, true)));
    }

    private Optional<String> finish(BooleanSupplier hasTime) throws InterruptedException {
        while (true) {
            Optional<String> problem = CompletableFuture.supplyAsync(
                            () -> {
                                write();
                                return Optional.ofNullable(failure);
                            },
                            store.thread)
                    .join();
            if (problem.isEmpty() || !hasTime.getAsBoolean()) {
                return problem.map(cause ->
                        "The game could not save " + store.saves.unwritten().size() + " characters: " + cause);
            }
            Thread.sleep(RETRY_MILLIS / 4);
        }
    }
}
