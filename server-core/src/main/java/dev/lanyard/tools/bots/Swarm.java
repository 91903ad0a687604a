package dev.lanyard.tools.bots;

import dev.lanyard.api.Bot;
import dev.lanyard.engine.codec.GameMessages;
import dev.lanyard.engine.codec.MessageCodec;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.link.net.Transport;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.project.GameClasses;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import java.lang.reflect.Modifier;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Any number of bots on one event loop. Any thread may call it. */
public final class Swarm implements AutoCloseable {
    public static final int MAX_BOTS = 10_000;

    /** Bots connect a few at a time, so that the server's backlog never overflows. */
    private static final int MAX_CONNECTING = 64;

    private static final int LOGOUT_SECONDS = 1;

    final Tally tally;
    final String joinPassword;
    final Protocol protocol;
    final MessageCodec codec;
    final @Nullable Class<? extends Bot> botType;

    final EventLoop loop;
    final Bootstrap bootstrap;
    private final Set<BotSession> sessions = new HashSet<>();
    private int wanted;
    private int started;
    private int connecting;

    /**
     * Prepares bots for a game; if it has no {@link Bot}, they only log in and send heartbeats.
     *
     * @param onProblem told of each kind of problem the first time that it occurs
     */
    public Swarm(Path game, InetSocketAddress server, Settings settings, Consumer<String> onProblem) {
        List<Class<?>> classes = GameClasses.load(game);
        codec = GameMessages.in(classes).codec();
        protocol = codec.protocol().newProtocol();
        botType = classes.stream()
                .filter(type -> Bot.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()))
                .findFirst()
                .<Class<? extends Bot>>map(type -> type.asSubclass(Bot.class))
                .orElse(null);
        tally = new Tally(onProblem);
        joinPassword = settings.get(Keys.JOIN_PASSWORD);
        Transport transport = Transport.choose(settings);
        loop = transport.newLoop("bots");
        bootstrap = new Bootstrap()
                .group(loop)
                .channel(transport.channel())
                .option(ChannelOption.TCP_NODELAY, true)
                .remoteAddress(server);
    }

    public boolean hasBehaviour() {
        return botType != null;
    }

    /** Starts more bots, unless that would make more than {@link #MAX_BOTS}. */
    public boolean add(int count) {
        return onLoop(() -> {
            if (count < 1 || count > MAX_BOTS - (wanted - tally.ended)) {
                return false;
            }
            wanted += count;
            connectMore();
            return true;
        });
    }

    public BotTotals figures() {
        return onLoop(tally::figures);
    }

    private <T> T onLoop(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, loop).join();
    }

    private void connectMore() {
        for (; started < wanted && connecting < MAX_CONNECTING; connecting++) {
            connect("bot-" + ++started);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Neither future fails.
    private void connect(String name) {
        BotSession session = new BotSession(this, name);
        sessions.add(session);
        session.ended.thenRunAsync(() -> sessions.remove(session), loop);
        session.settled.thenRunAsync(
                () -> {
                    connecting--;
                    connectMore();
                },
                loop);
        session.connect();
    }

    /** Waits only a moment for a server that does not answer. */
    public void logOut() {
        onLoop(this::leave)
                .completeOnTimeout(true, LOGOUT_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    @Override
    public void close() {
        logOut();
        loop.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private CompletableFuture<Boolean> leave() {
        tally.silence();
        wanted = started;
        sessions.forEach(BotSession::leave);
        return CompletableFuture.allOf(
                        sessions.stream().map(session -> session.ended).toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> true);
    }
}
