package dev.lanyard.game.meters;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.HandlerStatus;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.api.Player;
import dev.lanyard.api.RoomType;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.definition.HandlerKind;
import dev.lanyard.engine.world.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Times the controllers' methods and the ticks, and knows what the main loop is running now. */
public final class Meters {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    public final Faults faults;
    public final Alerts alerts;
    public final ThreadMeter decodeThread = new ThreadMeter("decode");
    public final ThreadMeter mainThread = new ThreadMeter("main");
    public final ThreadMeter sendThread = new ThreadMeter("send");
    public final Counter rooms = new Counter();

    private final AtomicReference<@Nullable Running> running = new AtomicReference<>();
    private final Counter ticks = new Counter();
    private final Counter tickNanos = new Counter();
    private final Counter overruns = new Counter();
    private final Counter worstTick = new Counter();
    private final Counter worstTickAt = new Counter();
    private final LongSupplier nanos;
    private volatile Measured measured;
    private int requestBytes;
    private long lastEnd;

    /**
     * A call in progress.
     *
     * @param since by {@link System#nanoTime}
     * @param outer the call that it is nested in
     */
    public record Running(
            Handler handler,
            @Nullable Player player,
            long since,
            @Nullable Running outer) {}

    /** The meters are in the order of the rules' handlers. */
    private record Measured(GameDefinition definition, List<HandlerMeter> meters) {
        static Measured of(GameDefinition definition, Map<String, HandlerMeter> known) {
            return new Measured(
                    definition,
                    definition.handlers().stream()
                            .map(handler -> Objects.requireNonNullElseGet(known.get(keyOf(handler)), HandlerMeter::new))
                            .toList());
        }

        static String keyOf(Handler handler) {
            return handler.kind() + " " + handler.method();
        }

        HandlerMeter meterOf(Handler handler) {
            return meters.get(handler.index());
        }
    }

    public Meters(GameDefinition definition, Alerts alerts, LongSupplier nanos) {
        this.alerts = alerts;
        this.nanos = nanos;
        faults = new Faults(definition.ownCode());
        measured = Measured.of(definition, Map.of());
        worstTickAt.set(nanos.getAsLong());
    }

    /** Goes on with reloaded code. A method that is still there keeps its figures. */
    public void use(GameDefinition definition) {
        faults.use(definition.ownCode());
        Measured old = measured;
        measured = Measured.of(
                definition,
                old.definition().handlers().stream()
                        .collect(Collectors.toMap(Measured::keyOf, old::meterOf, (first, same) -> first)));
    }

    /** The size of the request that is dispatched next. */
    public void request(int bytes) {
        requestBytes = bytes;
    }

    public void entering(Handler handler, @Nullable Player player) {
        running.setRelease(new Running(handler, player, nanos.getAsLong(), running.getPlain()));
    }

    public void leaving(Handler handler, Outcome outcome, @Nullable Throwable failure) {
        Running call = requireNonNull(running.getPlain());
        lastEnd = nanos.getAsLong();
        HandlerMeter meter = measured.meterOf(handler);
        meter.record(outcome, lastEnd - call.since());
        if (handler.kind() == HandlerKind.HANDLE) {
            meter.bytesIn.add(requestBytes);
        }
        if (failure != null) {
            faults.threw(handler.toString(), failure);
        }
        running.setRelease(call.outer());
    }

    /** When a method last ended: a recent time that costs no call to the clock. */
    public long lastEnd() {
        return lastEnd;
    }

    public void sent(int bytes) {
        Running call = running.getPlain();
        if (call != null) {
            measured.meterOf(call.handler()).bytesOut.add(bytes);
        }
    }

    public void ticked(long end, long length, boolean overran) {
        ticks.add(1);
        tickNanos.add(length);
        overruns.add(overran ? 1 : 0);
        if (length >= worstTick.get() || end - worstTickAt.get() > SECOND) {
            worstTick.set(length);
            worstTickAt.set(end);
        }
    }

    public @Nullable Running running() {
        return running.getAcquire();
    }

    public void reset() {
        measured = Measured.of(measured.definition(), Map.of());
        faults.clear();
    }

    public List<HandlerStatus> handlers() {
        Measured now = measured;
        GameDefinition definition = now.definition();
        return definition.handlers().stream()
                .map(handler -> now.meterOf(handler)
                        .status(
                                handler,
                                handler.kind() == HandlerKind.HANDLE
                                        ? definition.codec().idOf(requireNonNull(handler.messageType()))
                                        : -1))
                .toList();
    }

    public LoopStatus loop(@Nullable String stuckIn) {
        long budgetMillis = measured.definition().of(HandlerKind.TICK).stream()
                .mapToLong(tick -> requireNonNull(tick.roomType())
                        .getAnnotation(RoomType.class)
                        .tickMillis())
                .min()
                .orElse(0);
        return new LoopStatus(
                (int) rooms.get(),
                ticks.get(),
                tickNanos.get(),
                nanos.getAsLong() - worstTickAt.get() > 2 * SECOND ? 0 : worstTick.get(),
                TimeUnit.MILLISECONDS.toNanos(budgetMillis),
                overruns.get(),
                stuckIn,
                List.of(decodeThread.status(), mainThread.status(), sendThread.status()));
    }
}
