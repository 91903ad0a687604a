package dev.lanyard.game.dispatch;

import dev.lanyard.admin.Level;
import dev.lanyard.api.Pending;
import dev.lanyard.api.Player;
import dev.lanyard.api.Task;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.Outcome;
import dev.lanyard.engine.world.Tasks;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.recorder.BugReports;
import dev.lanyard.game.recorder.Recorder;
import dev.lanyard.game.recorder.TrafficWatch;
import dev.lanyard.game.saves.SaveWriter;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects the world to the link, the meters, the log and the background threads. */
public final class LiveHost implements Host {
    private static final Logger LOG = LoggerFactory.getLogger("game");
    private static final int MAX_WAITING_TASKS = 10_000;
    private static final int MAX_OVERHEARD = 1000;

    private final Outbox outbox;
    private final GameSessions sessions;
    private final Saver saver;
    private final SaveWriter saveWriter;
    private final Meters meters;
    private final InputQueue inputs;
    private final Recorder recorder;
    private final TrafficWatch traffic;
    private final BugReports bugs;
    private final ThreadPoolExecutor background;
    private @Nullable List<String> overheard;

    public LiveHost(
            Outbox outbox,
            GameSessions sessions,
            Saver saver,
            SaveWriter saveWriter,
            Meters meters,
            InputQueue inputs,
            Recorder recorder,
            TrafficWatch traffic,
            BugReports bugs) {
        this.recorder = recorder;
        this.traffic = traffic;
        this.bugs = bugs;
        this.outbox = outbox;
        this.sessions = sessions;
        this.saver = saver;
        this.saveWriter = saveWriter;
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
        sent(players, type, frame);
    }

    @Override
    public void sendToEveryone(Class<?> type, Frame frame) {
        outbox.sendToEveryone(frame);
        sent(null, type, frame);
    }

    @Override
    public void sendTime(long[] players, Frame frame) {
        outbox.send(players, frame);
    }

    @Override
    public void viewUnavailable(long player, String reason) {
        outbox.send(new long[] {player}, outbox.protocol.error(Wire.VIEW, Codes.VIEW_UNAVAILABLE, reason));
    }

    @Override
    public void holding(Frame reply) {
        meters.sent(reply.body().length);
    }

    private void sent(long @Nullable [] players, Class<?> type, Frame frame) {
        meters.sent(frame.body().length);
        recorder.message(players, type, frame);
        traffic.message(players, type, frame);
    }

    @Override
    public void beginning(World world, Supplier<Event> event) {
        recorder.other(world, event);
    }

    @Override
    public void beginningDue(World world) {
        recorder.due(world.now());
    }

    /** Does something, and adds to the list what the game logs or throws meanwhile. */
    public <T> T overhearing(List<String> lines, Supplier<T> work) {
        overheard = lines;
        try {
            return work.get();
        } finally {
            overheard = null;
        }
    }

    private void overhear(String line) {
        if (overheard != null && overheard.size() < MAX_OVERHEARD) {
            overheard.add(line);
        }
    }

    @Override
    public void putOff() {
        recorder.putOff();
        traffic.putOff();
    }

    @Override
    public void replyingLate(Pending request) {
        recorder.lateAnswer(request);
    }

    @Override
    public void refuseLate(Pending request, int code, String reason) {
        recorder.lateAnswer(request);
        traffic.refusedLate(request, code, reason);
        sendError(request.player(), Wire.answerId(request.id(), request.call()), code, reason);
    }

    @Override
    public void refuse(long player, int id, int code, String reason) {
        traffic.refused(code, reason);
        sendError(player, id, code, reason);
    }

    private void sendError(long player, int id, int code, String reason) {
        meters.sent(outbox.refuse(player, id, code, reason));
        recorder.error(player, id, code, reason);
        if (LOG.isDebugEnabled()) {
            LOG.debug("Refused id {} with {}: {}", id, code, reason);
        }
    }

    @Override
    public void kicked(long player, String reason) {
        sessions.kicked(player, reason);
        recorder.error(player, Wire.NOTICE, Codes.KICKED, reason);
    }

    @Override
    public void save(Map<Long, Object> data) {
        saver.save(data);
    }

    @Override
    public void acknowledgeSaves(long number, Record event) {
        saveWriter.acknowledge(number, event);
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
        if (failure != null) {
            overhear(handler + " threw " + failure);
            bugs.byException(handler, failure);
        }
    }

    @Override
    public void log(Level level, String text) {
        overhear(text);
        LOG.atLevel(org.slf4j.event.Level.valueOf(level.name())).log(text);
    }
}
