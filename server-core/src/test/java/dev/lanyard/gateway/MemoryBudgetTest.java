package dev.lanyard.gateway;

import static dev.lanyard.gateway.EmbeddedGateway.login;
import static dev.lanyard.harness.WireClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Conditions;
import dev.lanyard.harness.WebSockets;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final int LIMIT = 2 << 20;
    private static final String LARGE_HEARTBEAT = frame(0, "padding", "x".repeat(1_000_000));

    private final EmbeddedGateway gateway =
            new EmbeddedGateway(Settings.DEFAULTS.with(Keys.BUFFERS_MB, 2).with(Keys.HELD_MB, 1)).linked();

    private long used() {
        return gateway.socketMemoryBytes();
    }

    private static List<EmbeddedClient> crowd(int size, Supplier<EmbeddedClient> client) {
        return Stream.generate(client).limit(size).toList();
    }

    @Test
    void oneByteBehindALargeFrameKeepsOneByte() {
        gateway.player("ann").send(LARGE_HEARTBEAT + "{");
        assertThat(used()).isEqualTo(1);
    }

    @Test
    void aWebSocketsUnfinishedFramesAndFragmentsCountUntilTheyEnd() {
        int text = WebSockets.FINAL | WebSockets.TEXT;
        EmbeddedClient ann = gateway.connectWebSocket()
                .send(WebSockets.frame(text, login("ann").getBytes(UTF_8)));
        gateway.admit("ann");
        byte[] first = WebSockets.frame(WebSockets.TEXT, LARGE_HEARTBEAT.strip().getBytes(UTF_8));

        ann.send(first);
        assertThat(used()).isGreaterThan(1_000_000);
        ann.send(WireClient.join(
                WebSockets.frame(WebSockets.FINAL | WebSockets.CONTINUATION, new byte[0]), new byte[] {(byte) text}));
        assertThat(used()).isZero();
    }

    @Test
    void anUnfinishedFrameCountsWithTheRoomAroundItUntilItsSocketCloses() {
        EmbeddedClient ann = gateway.player("ann").send("{" + " ".repeat(600_000));
        assertThat(used()).isEqualTo(1 << 20);
        ann.finishAndReleaseAll();
        assertThat(used()).isZero();
    }

    @Test
    void outputCountsWithTheRoomThatItsChunksLeaveEmpty() {
        EmbeddedClient ann = gateway.player("ann").stopReading();
        IntStream.range(0, 20).forEach(n -> gateway.send(1, "x".repeat(17_000)));
        assertThat(used()).isGreaterThan(18 * (32 << 10));

        IntStream.range(0, 20).forEach(n -> ann.readOneWrite());
        assertThat(used()).isZero();
    }

    @Test
    void whatABadNetworkDelaysCountsInBothDirections() {
        EmbeddedClient ann = gateway.player("ann");

        gateway.execute(new Command.Lag("ann", new Conditions(10_000, 0, 0, 0)));

        ann.send(frame(0, "padding", "x".repeat(140_000)));
        assertThat(used()).isGreaterThanOrEqualTo(256 << 10);
        gateway.send(1, "x".repeat(140_000));
        assertThat(used()).isGreaterThanOrEqualTo(512 << 10);

        gateway.execute(new Command.Lag("ann", Conditions.NONE));

        assertThat(used()).isZero();
    }

    @Test
    void strangersMakeRoomForAPlayerWhoHoldsMoreThanAnyOfThem() {
        EmbeddedClient ann = gateway.player("ann");
        List<EmbeddedClient> strangers = crowd(200, () -> gateway.connect().send("{" + " ".repeat(16_000)));
        assertThat(used()).isBetween(LIMIT - 20_000L, (long) LIMIT);
        ann.received();

        ann.send(LARGE_HEARTBEAT);

        assertThat(ann.received()).contains("\"pid\":0");
        assertThat(strangers).filteredOn(EmbeddedClient::isOpen).hasSizeBetween(50, 70);
    }

    @Test
    void whenThePlayersAloneAreOverTheLimitTheLargestGoesAndANewcomerStays() {
        EmbeddedClient ann = gateway.player("ann").send("{" + " ".repeat(900_000));
        EmbeddedClient bob = gateway.player("bob").send("{" + " ".repeat(400_000));
        EmbeddedClient cat = gateway.player("cat").send("{" + " ".repeat(200_000));
        EmbeddedClient newcomer = gateway.connect();
        newcomer.send("{");

        gateway.player("dan").stopReading();
        gateway.send(4, "x".repeat(500_000));

        assertThat(Stream.of(ann, bob, cat, newcomer).map(EmbeddedClient::isOpen))
                .containsExactly(false, true, true, true);
    }

    @Test
    void anUnfinishedHttpRequestCountsWithWhatItsHeadersAreParsedInto() {
        EmbeddedClient ann = gateway.player("ann").send("{" + " ".repeat(900_000));
        List<EmbeddedClient> browsers =
                crowd(10, () -> gateway.connect().send("GET / HTTP/1.1\r\n" + "a:b\r\n".repeat(3000)));

        assertThat(browsers).filteredOn(EmbeddedClient::isOpen).hasSize(2);
        assertThat(ann.isOpen()).isTrue();
    }

    @Test
    void thoseWhoAreNotLoggedInLeaveHalfOfTheHeldInputToPlayers() {
        EmbeddedClient ann = gateway.player("ann");
        String request = frame(10, "text", "x".repeat(60_000));
        gateway.game.paused(true);
        crowd(20, () -> gateway.connect().send(login("stranger") + request));
        assertThat(gateway.report().traffic().heldBytes()).isBetween(400_000L, 512L << 10);
        ann.received();

        assertThat(ann.send(request).received()).isEmpty();
    }

    @Test
    void loginsThatTheGameDoesNotAnswerAreHeldPastEightMegabytes() {
        String login = frame(1, "uid", "ann", "loginOrOut", 1, "password", "x".repeat(8100));
        int before = gateway.toGame.size();
        crowd(1050, () -> gateway.connect().send(login));
        int passed = gateway.toGame.size();
        int bytes = login.strip().length();
        assertThat(passed - before).as("the logins").isEqualTo(((8 << 20) + bytes - 1) / bytes);

        gateway.admit("ann");
        assertThat(gateway.toGame).hasSize(passed + 1);
    }

    @Test
    void aMarkIsAnsweredWhenWhatWasBeforeItHasGoneOrNeverWill() {
        EmbeddedClient ann = gateway.player("ann").stopReading();
        gateway.send(1, "before");
        gateway.game.mark(1);
        gateway.send(1, "after");
        assertThat(gateway.toGame).doesNotContain("drained 1");
        ann.readOneWrite();
        assertThat(gateway.toGame).endsWith("drained 1");

        gateway.toGame.clear();
        gateway.game.mark(1);
        gateway.game.mark(2);
        ann.finishAndReleaseAll();
        gateway.settle();
        assertThat(gateway.toGame).containsExactly("drained 2", "drained 1", "leave 1");
    }
}
