package dev.lanyard.game;

import dev.lanyard.admin.Level;
import dev.lanyard.api.Player;
import dev.lanyard.api.Task;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.rules.Handler;
import dev.lanyard.game.world.Host;
import dev.lanyard.game.world.Outcome;
import dev.lanyard.game.world.Tasks;
import dev.lanyard.protocol.Frame;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects the world to the link, the meters, the log and the background threads. */
final class LiveHost implements Host {
    private static final Logger LOG = LoggerFactory.getLogger("game");
    private static final int MAX_WAITING_TASKS = 10_000;

    private final Outbox outbox;
    private final Seats seats;
    private final Saver saver;
    private final Meters meters;
    private final Inputs inputs;
    private final ThreadPoolExecutor background;

    LiveHost(Outbox outbox, Seats seats, Saver saver, Meters meters, Inputs inputs) {
        this.outbox = outbox;
        this.seats = seats;
        this.saver = saver;
        this.meters = meters;
        this.inputs = inputs;
        // More threads than cores on a small machine, because tasks often wait for a disk or a web service.
        int threads = Math.max(8, Runtime.getRuntime().availableProcessors());
        background = new ThreadPoolExecutor(
                threads,
                threads,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(MAX_WAITING_TASKS),
                new DefaultThreadFactory("task", true),
                (task, pool) -> {
                    throw new IllegalStateException(
                            MAX_WAITING_TASKS + " background tasks are waiting, which is the limit.");
                });
        background.allowCoreThreadTimeOut(true);
    }

    @Override
    public void send(long[] players, Class<?> type, Frame frame) {
        outbox.send(players, frame);
        meters.sent(frame.body().length);
    }

    @Override
    public void sendToEveryone(Class<?> type, Frame frame) {
        outbox.sendToEveryone(frame);
        meters.sent(frame.body().length);
    }

    @Override
    public void refuse(long player, int id, int code, String reason) {
        meters.sent(outbox.refuse(player, id, code, reason));
        if (LOG.isDebugEnabled()) {
            LOG.debug("Refused id {} with {}: {}", id, code, reason);
        }
    }

    @Override
    public void kicked(long player, String reason) {
        seats.kicked(player, reason);
    }

    @Override
    public void save(Map<Long, Object> data) {
        saver.save(data);
    }

    @Override
    public void acknowledgeSaves(long number, Record event) {
        saver.acknowledge(number, event);
    }

    @Override
    public void failed(String what, Throwable failure) {
        meters.faults.threw(what, failure);
    }

    @Override
    public void start(long number, Task<?> task) {
        background.execute(() -> inputs.add(new Input.TaskResult(number, Tasks.run(task, this::failed))));
    }

    @Override
    public void entering(Handler handler, @Nullable Player player) {
        meters.entering(handler, player);
    }

    @Override
    public void leaving(Handler handler, Outcome outcome, @Nullable Throwable failure) {
        meters.leaving(handler, outcome, failure);
    }

    @Override
    public void log(Level level, String text) {
        LOG.atLevel(org.slf4j.event.Level.valueOf(level.name())).log(text);
    }
}
