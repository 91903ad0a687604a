package dev.lanyard.game.recorder;

import dev.lanyard.api.Pending;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.engine.journal.SegmentWriter;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The flight recorder. The main loop appends to one segment in memory and keeps the one before; a thread of its own
 * shelves finished ones on disk. When segments fill faster than that is worth, only the two in memory remain.
 */
public final class Recorder {
    private static final Logger LOG = LoggerFactory.getLogger(Recorder.class);
    private static final String ALERT = "recorder";
    private static final int SEGMENT_BYTES = 4 << 20;
    private static final int MAX_SEGMENT_BYTES = 32 << 20;
    private static final long SEGMENT_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long DISK_BYTES_PER_MILLI = 2 << 10;

    /** A burst, such as a map sent to everyone, must not cost the half hour before it. */
    private static final long DISK_BURST_BYTES = 32 << 20;

    private static final int MAX_WAITING_FOR_DISK = 8;

    /** Checkpoints get one part in this many of the main loop's time. */
    private static final int CHECKPOINT_SHARE = 200;

    final Executor thread = Executors.newSingleThreadExecutor(Daemons.named("recorder"));
    final SegmentStore segmentStore;
    private final Alerts alerts;
    private final Consumer<Written> notes;

    private final AtomicInteger waitingForDisk = new AtomicInteger();
    private SegmentWriter current = new SegmentWriter();
    private SegmentWriter previous = new SegmentWriter();
    private long currentSince;
    private long previousSince;
    private boolean previousShelved;
    private boolean shelfInUse = true;

    private boolean recording;
    private String stoppedBecause = "";
    private long beganAt;
    private long nextCheckpointAt;
    private long lastCost;
    private long diskCredit = DISK_BURST_BYTES;

    /**
     * The segments in memory, oldest first.
     *
     * @param shelved how many of them are also the last on the shelf
     * @param stoppedBecause why they end before now; empty if they do not
     */
    record Capture(List<Segment> segments, int shelved, long since, long until, String stoppedBecause) {}

    /** {@code notes} hears what each checkpoint finds in the state. */
    public Recorder(Path data, Settings settings, Alerts alerts, Consumer<Written> notes) {
        this.alerts = alerts;
        this.notes = notes;
        segmentStore = new SegmentStore(
                data.resolve("flight"),
                Duration.ofMinutes(settings.get(Keys.RECORDER_MINUTES)),
                (long) settings.get(Keys.RECORDER_MB) << 20);
    }

    /** Starts over from this world. What other code recorded would not replay on it. */
    public void start(World world) {
        recording = false;
        checkpoint(world, System.nanoTime());
    }

    /** Call between events. It says whether it made a checkpoint, which brings clients up to date first. */
    public boolean turn(World world, long now) {
        boolean wanted = !recording
                || current.recorded() > SEGMENT_BYTES
                || (now - beganAt > SEGMENT_NANOS && current.recorded() > 0);
        boolean due = wanted && now - nextCheckpointAt >= 0;
        if (due) {
            checkpoint(world, now);
        }
        return due;
    }

    private void checkpoint(World world, long now) {
        long start = System.nanoTime();
        world.sync(true);
        long earned = recording ? TimeUnit.NANOSECONDS.toMillis(now - beganAt) * DISK_BYTES_PER_MILLI : 0;
        diskCredit = Math.min(DISK_BURST_BYTES, Math.max(0, diskCredit + earned - current.size()));
        previousShelved = recording && diskCredit > 0 && waitingForDisk.get() < MAX_WAITING_FOR_DISK;
        if (previousShelved) {
            shelve(current.copy(), currentSince);
        } else if (shelfInUse) {
            thread.execute(segmentStore::clear);
        }
        shelfInUse = previousShelved;
        if (!recording) {
            current.clear();
        }
        SegmentWriter spare = previous;
        previous = current;
        previousSince = currentSince;
        current = spare;
        currentSince = System.currentTimeMillis();
        try {
            current.begin(world, notes);
            alerts.clear(ALERT);
            recording = true;
            beganAt = now;
            // The lesser of two, as a first checkpoint or one that met the collector says little about the next.
            long cost = System.nanoTime() - start;
            nextCheckpointAt = now + Math.min(cost, lastCost) * CHECKPOINT_SHARE;
            lastCost = cost;
        } catch (IllegalArgumentException e) {
            current.clear();
            fail(e, System.nanoTime() - start);
        }
    }

    private void shelve(Segment segment, long since) {
        long until = System.currentTimeMillis();
        waitingForDisk.incrementAndGet();
        thread.execute(() -> {
            try {
                segmentStore.add(segment.toBytes(), since, until);
            } catch (IOException | IllegalArgumentException e) {
                segmentStore.clear();
                LOG.warn("The flight recorder cannot write to disk, and has only its last moments: {}", e.toString());
            }
            waitingForDisk.decrementAndGet();
        });
    }

    private void fail(IllegalArgumentException cause, long cost) {
        recording = false;
        nextCheckpointAt = System.nanoTime() + Math.max(SEGMENT_NANOS, cost * CHECKPOINT_SHARE);
        stoppedBecause = String.valueOf(cause.getMessage());
        alerts.raise(ALERT, "The flight recorder has stopped, so a bug cannot be replayed. " + stoppedBecause);
    }

    /** Whether an event is recorded. A segment that fills before a checkpoint is affordable ends there. */
    private boolean takesEvent() {
        if (recording && current.recorded() >= MAX_SEGMENT_BYTES) {
            recording = false;
            stoppedBecause = "More than " + (MAX_SEGMENT_BYTES >> 20) + " MB happened between two checkpoints.";
        }
        return recording;
    }

    /** Whether an event's output is recorded. If the segment fills in the middle of it, it ends before that event. */
    private boolean takesOutput() {
        if (recording && !takesEvent()) {
            current.cutOffEvent();
        }
        return recording;
    }

    public void request(long now, Input.Request request) {
        if (takesEvent()) {
            current.request(
                    now,
                    request.session(),
                    request.call(),
                    request.route().id(),
                    request.bytes(),
                    request.offset(),
                    request.length());
        }
    }

    public void due(long now) {
        if (takesEvent()) {
            current.due(now);
        }
    }

    public void other(World world, Supplier<Event> event) {
        try {
            if (takesEvent()) {
                current.other(world.now(), event.get());
            }
        } catch (IllegalArgumentException e) {
            fail(e, 0);
        }
    }

    public void message(long @Nullable [] players, Class<?> type, Frame frame) {
        if (takesOutput()) {
            current.message(players, type, frame);
        }
    }

    public void putOff() {
        if (recording) {
            current.putOff();
        }
    }

    public void lateAnswer(Pending request) {
        if (recording) {
            current.lateAnswer(request);
        }
    }

    public void error(long player, int id, int code, String reason) {
        if (recording) {
            current.error(player, id, code, reason);
        }
    }

    Capture capture() {
        List<Segment> segments = Stream.of(previous, current)
                .filter(segment -> segment.size() > 0)
                .map(SegmentWriter::copy)
                .toList();
        return new Capture(
                segments,
                previousShelved ? 1 : 0,
                previous.size() > 0 ? previousSince : currentSince,
                System.currentTimeMillis(),
                recording ? "" : stoppedBecause);
    }
}
