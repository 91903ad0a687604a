package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Requests;
import dev.lanyard.admin.Traffic;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.slf4j.LoggerFactory;

/**
 * A new {@link EmbeddedGateway} and {@link EchoGame} for each test. After it, every request has to have an outcome, and
 * every buffer has to have been given back.
 */
abstract class InMemory {
    private static final Logger LOGGER = (Logger) LoggerFactory.getLogger(Gateway.class.getPackageName());

    @Parameter
    Dialect dialect = Dialect.JSON;

    EmbeddedGateway gateway;
    EchoGame game;

    private final ListAppender<ILoggingEvent> logged = new ListAppender<>();
    private LongSupplier buffers;

    /** Starts the gateway again with other settings. Call it before connecting. */
    final void use(Settings settings) {
        gateway = new EmbeddedGateway(settings);
        buffers = gateway.countBuffers();
        startGame();
    }

    final void startGame() {
        game = gateway.linkEchoGame(dialect.isJson() ? ProtocolKind.JSON : ProtocolKind.PROTOBUF);
    }

    @BeforeEach
    final void start() {
        logged.start();
        LOGGER.addAppender(logged);
        LOGGER.setAdditive(false);
        LOGGER.setLevel(Level.INFO);
        use(Settings.DEFAULTS);
    }

    @AfterEach
    final void checkThatNothingIsLeft() {
        try {
            gateway.disconnectAll();
            gateway.unlinked();
            startGame();
        } finally {
            LOGGER.detachAppender(logged);
            LOGGER.setAdditive(true);
            LOGGER.setLevel(null);
        }
        Requests requests = gateway.report().requests();
        Traffic traffic = gateway.report().traffic();
        assertThat(requests.handled() + requests.refused() + requests.failed()).isEqualTo(requests.received());
        assertThat(List.of(
                        traffic.bufferedBytes(), traffic.heldBytes(), gateway.socketMemoryBytes(), buffers.getAsLong()))
                .containsOnly(0L);
        assertThat(logged.list).noneMatch(event -> event.getLevel().equals(Level.ERROR));
    }

    final WireClient connect() {
        return new WireClient(gateway.connect().asSocket(), dialect);
    }

    final WireClient login(String name) {
        return connect().loginAs(name);
    }

    /** A player whose socket takes a write only when the test reads. */
    final WireClient loginSlowReader(String name) {
        return new WireClient(gateway.connect().stopReading().asSocket(), dialect).loginAs(name);
    }

    final void burst(String name, int count, int size) {
        game.burst(name, count, size);
        gateway.settle();
    }

    /** The game deals with this many more frames, and is then stuck. */
    final void allow(long frames) {
        game.allow(frames);
        gateway.settle();
    }

    /** Sends requests numbered from {@code first} up to, and without, {@code end}, in one write. */
    static void sendEchoes(WireClient client, int first, int end) {
        client.write(IntStream.range(first, end)
                .mapToObj(n -> client.bytes(ECHO, "n", n))
                .toArray(byte[][]::new));
    }

    static void expectEchoes(WireClient client, int first, int end) {
        for (int n = first; n < end; n++) {
            assertThat(client.next().path("n").asInt(-1)).isEqualTo(n);
        }
    }

    /** The codes of all that has arrived; 0 for a reply of the game's. */
    static List<Integer> codes(WireClient client) {
        List<Integer> codes = new ArrayList<>();
        while (client.hasInput()) {
            codes.add(client.next().path("retCode").asInt());
        }
        return codes;
    }

    final List<String> playerNames() {
        return gateway.report().players().stream().map(PlayerStatus::name).toList();
    }

    final PlayerStatus status(String name) {
        return gateway.report().players().get(playerNames().indexOf(name));
    }

    final List<String> log() {
        return logged.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    /** Exactly one line has all these words. */
    final void assertLogged(String... words) {
        assertThat(log())
                .filteredOn(line -> Stream.of(words).allMatch(line::contains))
                .as("lines with %s in %s", List.of(words), log())
                .hasSize(1);
    }
}
