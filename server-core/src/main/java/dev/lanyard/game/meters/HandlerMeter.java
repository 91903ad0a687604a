package dev.lanyard.game.meters;

import dev.lanyard.admin.HandlerStatus;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.world.Outcome;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SingleWriterRecorder;
import org.jspecify.annotations.Nullable;

/** The figures of one controller method. */
final class HandlerMeter {
    private static final int SIGNIFICANT_DIGITS = 2;

    final Counter bytesIn = new Counter();
    final Counter bytesOut = new Counter();

    private final Counter hits = new Counter();
    private final Counter refused = new Counter();
    private final Counter errors = new Counter();
    private final SingleWriterRecorder recorder = new SingleWriterRecorder(SIGNIFICANT_DIGITS);
    private final Histogram total = new Histogram(SIGNIFICANT_DIGITS);
    private @Nullable Histogram recent;

    void record(Outcome outcome, long nanos) {
        hits.add(1);
        if (outcome != Outcome.HANDLED) {
            (outcome == Outcome.REFUSED ? refused : errors).add(1);
        }
        recorder.recordValue(Math.max(0, nanos));
    }

    synchronized HandlerStatus status(Handler handler, int id) {
        recent = recorder.getIntervalHistogram(recent);
        total.add(recent);
        Class<?> room = handler.roomType();
        return new HandlerStatus(
                id,
                handler.method().getDeclaringClass().getSimpleName(),
                handler.method().getName(),
                handler.kind().label(),
                room == null ? "" : room.getSimpleName(),
                hits.get(),
                refused.get(),
                errors.get(),
                total.getValueAtPercentile(50),
                total.getValueAtPercentile(99),
                total.getMaxValue(),
                bytesIn.get(),
                bytesOut.get());
    }
}
