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
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import java.lang.reflect.Modifier;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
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

    final Tally tally;
    final String joinPassword;
    final Protocol protocol;
    final MessageCodec codec;
    final @Nullable Class<? extends Bot> botType;

    private final EventLoop loop;
    private final Bootstrap bootstrap;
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

    private void connect(String name) {
        io.netty.util.concurrent.Promise<Boolean> settled = loop.newPromise();
        settled.addListener(done -> loop.execute(() -> {
            connecting--;
            connectMore();
        }));
        ChannelFuture attempt = bootstrap
                .clone()
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(new BotConnection(Swarm.this, channel, name, () -> settled.trySuccess(true)));
                        channel.closeFuture().addListener(closed -> settled.trySuccess(false));
                    }
                })
                .connect();
        attempt.addListener(done -> {
            if (!done.isSuccess()) {
                tally.ended++;
                tally.problem("Could not connect: " + done.cause().getMessage());
                settled.trySuccess(false);
            }
        });
    }

    @Override
    public void close() {
        onLoop(() -> {
            tally.silence();
            wanted = started;
            return true;
        });
        loop.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
