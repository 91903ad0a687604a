package dev.lanyard.link.redis;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Problem;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import io.netty.channel.EventLoop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One process's use of Redis: it connects again for as long as it takes, and says whenever messages may have been lost.
 * Subscribe and watch, then start it; from then on, use it on its loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails shows as a lost connection.
public final class RedisBus {
    /** Time is counted in ticks, so that none passes while a debugger or the system has suspended the process. */
    public static final int TICKS_PER_SECOND = 5;

    private static final long TICK_MILLIS = 1000 / TICKS_PER_SECOND;
    private static final long MAX_UNSENT_BYTES = 2L * LinkLimits.MAX_BATCH_BYTES;

    public final EventLoop loop;

    /** For how many ticks Redis, or a node, may be silent. */
    public final int patience;

    private final Settings settings;
    private final Path data;
    private final Logger log;
    private final Consumer<Problem> onRefusal;
    private final Map<String, Consumer<byte[]>> subscriptions = new HashMap<>();
    private final List<Watcher> watchers = new ArrayList<>();
    private volatile @Nullable Problem problem;
    private volatile boolean closed;
    private @Nullable RedisConnection connection;
    private CompletableFuture<?> ping = CompletableFuture.completedFuture(true);
    private int silentTicks;
    private boolean answering;
    private long unsentBytes;

    /** Hears on the loop how the connection fares. */
    public interface Watcher {
        void connected();

        void lost();

        /** Comes only while there is a connection, even one that does not {@linkplain RedisBus#isAnswering answer}. */
        void tick();
    }

    /** {@code onRefusal} hears, on any thread, of what makes going on pointless. */
    public RedisBus(Settings settings, Path data, EventLoop loop, Logger log, Consumer<Problem> onRefusal) {
        this.settings = settings;
        this.data = data;
        this.loop = loop;
        this.log = log;
        this.onRefusal = onRefusal;
        patience = settings.get(Keys.BUS_TIMEOUT_SECONDS) * TICKS_PER_SECOND;
    }

    /** For a gateway or a game, which logs what happens and reports a refusal to its supervisor. */
    public static RedisBus ofChild(ToChild.Configure configuration, Parent parent, EventLoop loop) {
        parent.send(new FromChild.AwaitingRedis());
        return new RedisBus(
                configuration.settings(),
                Path.of(configuration.data()),
                loop,
                LoggerFactory.getLogger(RedisBus.class),
                problem -> parent.send(new FromChild.Failed(problem)));
    }

    /** A channel's name in Redis. The other methods take it without the prefix. */
    public String fullName(String channel) {
        String prefix = settings.get(Keys.BUS_PREFIX);
        return prefix.isEmpty() ? channel : prefix + ":" + channel;
    }

    public void subscribe(String channel, Consumer<byte[]> listener) {
        subscriptions.put(fullName(channel), listener);
    }

    public void watch(Watcher watcher) {
        watchers.add(watcher);
    }

    public void start() {
        loop.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
        Daemons.start("redis", this::stayConnected);
    }

    /** Whether Redis has answered since the tick before this one. While it does not, nobody else can be heard either. */
    public boolean isAnswering() {
        return answering;
    }

    /** Any thread: why there is no connection, once an attempt has failed. */
    public @Nullable Problem problem() {
        return problem;
    }

    /** Completes on the loop, later and in order, with the number of subscribers; 0 if it could not be published. */
    public CompletableFuture<Long> publish(String channel, byte[] message) {
        unsentBytes += message.length;
        if (connection != null && unsentBytes > MAX_UNSENT_BYTES) {
            connection.ended.complete("it does not take messages as fast as they come");
        }
        return count(redis -> redis.publish(fullName(channel), message))
                .whenComplete((receivers, never) -> unsentBytes -= message.length);
    }

    /** Completes as {@link #publish} does. Subscribers to a pattern do not count. */
    public CompletableFuture<Long> subscribers(String channel) {
        return count(redis -> redis.subscribers(fullName(channel)));
    }

    private CompletableFuture<Long> count(Function<RedisConnection, CompletionStage<Long>> command) {
        RedisConnection redis = connection;
        if (redis == null || redis.ended.isDone()) {
            return CompletableFuture.supplyAsync(() -> 0L, loop);
        }
        return command.apply(redis)
                .handleAsync((count, failure) -> failure == null ? count : (Long) 0L, loop)
                .toCompletableFuture();
    }

    /** On another thread: gives what has been published a moment to leave, and disconnects. */
    public void close() {
        CompletableFuture.supplyAsync(() -> connection, loop)
                .thenCompose(redis -> {
                    closed = true;
                    return redis == null
                            ? CompletableFuture.completedFuture(true)
                            : redis.ping()
                                    .orTimeout(1, TimeUnit.SECONDS)
                                    .handle((pong, failure) -> redis.ended.complete("closed"));
                })
                .join();
    }

    void refuse(Problem why) {
        onRefusal.accept(why);
    }

    private void stayConnected() throws InterruptedException {
        try (RedisConnector connector = new RedisConnector(settings, data, loop)) {
            for (boolean hasWorked = false; !closed; Thread.sleep(TICK_MILLIS)) {
                try {
                    use(connector.open(subscriptions.keySet(), this::heard), connector.name());
                    hasWorked = true;
                } catch (RedisConnector.Failure failure) {
                    if (failure.lasting && !hasWorked) {
                        throw failure;
                    }
                    if (!failure.problem.equals(problem)) {
                        log.warn("{} Trying again until it works.", failure.problem.cause());
                    }
                    problem = failure.problem;
                }
            }
        } catch (RedisConnector.Failure failure) {
            problem = failure.problem;
            refuse(failure.problem);
        }
    }

    /** Returns when the connection has ended. */
    private void use(RedisConnection redis, String name) {
        problem = null;
        log.info("Connected to {}", name);
        CompletableFuture.runAsync(() -> change(closed ? null : redis), loop).join();
        String why = closed ? "" : redis.ended.join();
        redis.close();
        if (!closed) {
            log.warn("Lost {}: {}", name, why);
            loop.execute(() -> change(null));
        }
    }

    private void change(@Nullable RedisConnection next) {
        connection = next;
        ping = CompletableFuture.completedFuture(true);
        watchers.forEach(next == null ? Watcher::lost : Watcher::connected);
    }

    private void heard(RedisConnection from, String channel, byte[] message) {
        if (from.equals(connection)) {
            requireNonNull(subscriptions.get(channel)).accept(message);
        }
    }

    private void tick() {
        if (connection == null || connection.ended.isDone()) {
            return;
        }
        answering = ping.isDone() && !ping.isCompletedExceptionally();
        if (ping.isCompletedExceptionally()) {
            connection.ended.complete("it refuses commands");
        } else if (answering) {
            silentTicks = 0;
            ping = connection.ping();
        } else if (++silentTicks > patience) {
            connection.ended.complete(silence());
        }
        watchers.forEach(Watcher::tick);
    }

    /** The reason for giving up on someone who has been silent. */
    String silence() {
        return "it was silent for " + patience / TICKS_PER_SECOND + " s (" + Keys.BUS_TIMEOUT_SECONDS.key() + ")";
    }
}
