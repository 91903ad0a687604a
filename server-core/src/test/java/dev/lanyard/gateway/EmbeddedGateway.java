package dev.lanyard.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.gateway.connector.GameConnector;
import dev.lanyard.gateway.connector.GameLink;
import dev.lanyard.gateway.web.WebServer;
import dev.lanyard.harness.WebSockets;
import dev.lanyard.harness.WireClient;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.frames.GameBatch;
import dev.lanyard.link.frames.GatewayBatch;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.frames.ToGame;
import dev.lanyard.link.frames.ToGateway;
import dev.lanyard.settings.Settings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A whole {@link Gateway} with no sockets and no threads. The test plays the game, and moves the clock. */
final class EmbeddedGateway {
    private static final long STEP_MILLIS = 10;

    /** What the game says, each call as a batch of its own. Follow it with {@link #settle}. */
    final ToGateway game = proxy(ToGateway.class, this::fromGame);

    /** The frames that the game has been sent, such as {@code login 1}: each kind with its session. */
    final List<String> toGame = new ArrayList<>();

    /** The same frames, with the bodies of requests and the numbers of a handover. */
    final List<String> inFull = new ArrayList<>();

    /** The steps of a shutdown, and at last {@code exit 0}. */
    final List<String> toSupervisor = new ArrayList<>();

    private final MockTicker time = Ticker.newMockTicker();
    private final ProcessClock clock = new ProcessClock(time::nanoTime);
    private final EmbeddedChannel loop = EmbeddedChannel.builder().ticker(time).build();
    private final List<EmbeddedClient> clients = new ArrayList<>();
    private final Gateway gateway;
    private final Consumer<Channel> accept;
    private ByteBufAllocator allocator = ByteBufAllocator.DEFAULT;
    private EchoGame automatic;
    private boolean settling;
    private long logins;

    EmbeddedGateway(Settings settings) {
        gateway = new Gateway(
                settings,
                LinkLimits.NO_GATEWAY,
                proxy(Parent.class, this::toSupervisor),
                clock,
                loop.eventLoop(),
                () -> {});
        Path gameWithoutWebFolder = Path.of(".");
        accept = gateway.start(new WebServer(gameWithoutWebFolder, settings, clock, Runnable::run), null);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private Object fromGame(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
        GatewayBatch batch = new GatewayBatch(Unpooled.buffer());
        method.invoke(batch, arguments);
        gateway.received(batch.seal().skipBytes(LinkLimits.HEADER_BYTES));
        return null;
    }

    private Object toGame(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
        Object first = arguments == null
                ? ""
                : arguments[0] instanceof byte[] ticket ? new String(ticket, UTF_8) : arguments[0];
        toGame.add((method.getName() + " " + first).strip());
        inFull.add(
                switch (method.getName()) {
                    case "request" ->
                        "request " + first + " "
                                + ((ByteBuf) arguments[2]).toString((int) arguments[3], (int) arguments[4], UTF_8);
                    case "rejoin" -> "rejoin " + first + " " + arguments[2];
                    case "resending" -> "resending " + first + " " + arguments[1];
                    default -> toGame.get(toGame.size() - 1);
                });
        return automatic == null ? null : method.invoke(automatic, arguments);
    }

    private Object toSupervisor(Object proxy, Method method, Object[] arguments) {
        if (method.getName().equals("memoryBytes")) {
            return 0L;
        }
        toSupervisor.add(
                arguments[0] instanceof FromChild.Step step
                        ? step.description()
                        : method.getName() + " " + arguments[0]);
        return null;
    }

    /** Makes later clients use an allocator of their own, and returns how many bytes of it have not been given back. */
    LongSupplier countBuffers() {
        UnpooledByteBufAllocator counting = new UnpooledByteBufAllocator(false, true);
        allocator = counting;
        return () -> counting.metric().usedHeapMemory() + counting.metric().usedDirectMemory();
    }

    /** Links a new game process that speaks JSON. */
    EmbeddedGateway linked() {
        return linked(ProtocolKind.JSON, true);
    }

    EmbeddedGateway linked(ProtocolKind protocol, boolean restarted) {
        return linked(protocol, LinkLimits.NO_WORLD, restarted);
    }

    /** Links a new game process that names its world. */
    EmbeddedGateway linkedTo(long world) {
        return linked(ProtocolKind.JSON, world, true);
    }

    private EmbeddedGateway linked(ProtocolKind protocol, long world, boolean restarted) {
        ToGame listener = proxy(ToGame.class, this::toGame);
        Consumer<ByteBuf> writer = batch -> {
            GameBatch.read(batch.skipBytes(LinkLimits.HEADER_BYTES), listener);
            batch.release();
        };
        gateway.linked(new GameLink(loop.eventLoop(), writer, () -> "was killed"), protocol, world, restarted);
        settle();
        return this;
    }

    /** Links a new game process that answers by itself. */
    EchoGame linkEchoGame(ProtocolKind protocol) {
        automatic = new EchoGame(game, protocol);
        linked(protocol, true);
        return automatic;
    }

    /** The game process dies. */
    EmbeddedGateway unlinked() {
        automatic = null;
        gateway.unlinked(GameConnector.GAME_STOPPED);
        settle();
        return this;
    }

    void releaseGame() {
        gateway.releaseGame();
        settle();
    }

    void stop() {
        gateway.stop(() -> {});
        settle();
    }

    Reply execute(Command command) {
        Reply reply = gateway.execute(command);
        settle();
        return reply;
    }

    FromChild.GatewayReport report() {
        return gateway.report(0);
    }

    long socketMemoryBytes() {
        return gateway.socketMemoryBytes();
    }

    /** Runs everything that is due, until nothing is. */
    void settle() {
        if (settling) {
            return;
        }
        settling = true;
        try {
            boolean busy;
            do {
                gateway.resume();
                loop.runPendingTasks();
                busy = automatic != null && automatic.work();
                for (EmbeddedClient client : clients) {
                    busy |= client.deliver();
                }
            } while (busy || loop.hasPendingTasks());

        } finally {
            settling = false;
        }
    }

    void passSeconds(int seconds) {
        passMillis(TimeUnit.SECONDS.toMillis(seconds));
    }

    void passMillis(long millis) {
        for (long left = millis; left > 0; left -= STEP_MILLIS) {
            time.advanceMillis(Math.min(left, STEP_MILLIS));
            clock.tick();
            settle();
        }
    }

    /** Time passes while the whole process stands still. */
    void suspendSeconds(int seconds) {
        time.advance(seconds, TimeUnit.SECONDS);
        clock.tick();
        settle();
    }

    EmbeddedClient connect() {
        EmbeddedClient client = new EmbeddedClient(time, allocator, this::settle);
        clients.add(client);
        accept.accept(client);
        return client;
    }

    EmbeddedClient connectWebSocket() {
        return connect().send(WebSockets.REQUEST);
    }

    /** Closes every socket from the client's side. */
    void disconnectAll() {
        clients.forEach(EmbeddedClient::finishAndReleaseAll);
        settle();
    }

    static String login(String name) {
        return WireClient.frame(1, "uid", name, "loginOrOut", 1);
    }

    EmbeddedClient player(String name) {
        EmbeddedClient client = connect().send(login(name));
        admit(name);
        return client;
    }

    /** Accepts the oldest login that the test has not yet accepted. Sessions are numbered from 1. */
    void admit(String name) {
        logins++;
        game.loginAnswered(logins, new LoginReply(0, "", name, "token", false, 0), logins);
        settle();
    }

    void send(long session, String body) {
        game.send(session, 10, Unpooled.copiedBuffer(body, UTF_8), 0, body.length());
        settle();
    }
}
