package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.gateway.SharedServer.code;
import static dev.lanyard.gateway.SharedServer.reason;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RelayTest extends InMemory {
    private static final long ALL = Long.MAX_VALUE;

    @Test
    void sixtyFourOfOnePlayersRequestsAreUnderWayAtATimeAndAnothersGoAheadOfTheRest() {
        WireClient ann = login("ann");
        WireClient bob = login("bob");
        allow(0);
        sendEchoes(ann, 0, 200);
        assertThat(game.requests).hasSize(64);
        assertThat(status("ann").heldRequests()).isEqualTo(136);

        sendEchoes(bob, 0, 1);
        allow(65);
        expectEchoes(bob, 0, 1);
        assertThat(game.requests).hasSize(129);
        allow(ALL);
        expectEchoes(ann, 0, 200);
    }

    @Test
    void theWindowHolds8192RequestsOfAllPlayersTogether() {
        List<WireClient> crowd =
                IntStream.range(0, 130).mapToObj(n -> login("p" + n)).toList();
        allow(0);
        crowd.forEach(client -> sendEchoes(client, 0, 64));
        assertThat(game.requests).hasSize(8192);

        allow(10);
        assertThat(game.requests).hasSize(8202);
        allow(ALL);
        crowd.forEach(client -> expectEchoes(client, 0, 64));
    }

    @Test
    void theWindowClosesAtFourMegabytes() {
        WireClient ann = login("ann");
        allow(0);
        IntStream.range(0, 7).forEach(n -> ann.send(ECHO, "n", n, "text", "x".repeat(1_000_000)));
        assertThat(game.requests).hasSize(5);

        allow(ALL);
        expectEchoes(ann, 0, 7);
    }

    @Test
    void framesBehindALoginWaitForItsAnswer() {
        allow(0);
        WireClient ann = connect();
        ann.write(ann.bytes(Wire.LOGIN, "uid", "ann", "loginOrOut", 1), ann.bytes(ECHO));
        assertThat(gateway.toGame).endsWith("login 1");

        gateway.game.loginAnswered(1, LoginReply.refused(Codes.NAME_IN_USE, "Taken."), 1);
        gateway.settle();
        assertThat(codes(ann)).containsExactly(Codes.NAME_IN_USE, Codes.NOT_LOGGED_IN);
        assertThat(game.requests).isEmpty();
    }

    @Test
    void whileTheGameIsStuckInputIsHeldUpToALimitAndHeartbeatsGoOn() {
        use(Settings.DEFAULTS.with(Keys.HELD_MESSAGES, 100));
        WireClient ann = login("ann");
        allow(0);
        sendEchoes(ann, 0, 200);
        ann.send(Wire.LOGIN, "loginOrOut", 2);
        ann.send(Wire.HEARTBEAT);

        // The link takes 64 of one player's requests, and the gateway holds 100 more.
        for (int n = 164; n < 200; n++) {
            assertThat(reason(ann.next())).contains("limits.heldMessages");
        }
        assertThat(ann.next().get("pid").asInt()).isZero();
        assertThat(gateway.report().requests().waiting()).isEqualTo(164);

        gateway.unlinked();
        assertThat(codes(ann)).hasSize(64).containsOnly(Codes.GAME_STOPPED);
        startGame();
        assertThat(code(ann.next())).isEqualTo(Codes.GAME_RESTARTED);
        expectEchoes(ann, 64, 164);
        assertThat(ann.nextText()).as("the logout, which no limit drops").isEqualTo("{\"pid\":1,\"retCode\":0}");
    }

    @Test
    void onePlayerCanHoldASixteenthOfTheMemoryForHeldInput() {
        use(Settings.DEFAULTS.with(Keys.HELD_MB, 1));
        WireClient ann = login("ann");
        WireClient bob = login("bob");
        gateway.unlinked();
        IntStream.range(0, 7).forEach(n -> ann.send(ECHO, "text", "x".repeat(10_000)));
        bob.send(ECHO, "text", "x".repeat(10_000));

        assertThat(reason(ann.next())).contains("limits.heldMb");
        assertThat(List.of(status("ann").heldRequests(), status("bob").heldRequests()))
                .containsExactly(6, 1);
    }

    @Test
    void aGameThatIsFarBehindRefusesMoreFromThoseWhoWaitAndStillServesTheOthers() {
        WireClient ann = login("ann");
        WireClient bob = login("bob");
        gateway.passSeconds(1); // A game that has just started is given longer.
        allow(0);
        // 50 a second, of which limits.waitSeconds allows 500 to wait. The first three seconds refuse nothing.
        for (int half = 0; half < 6; half++) {
            sendEchoes(ann, 0, 200);
            allow(25);
            gateway.passMillis(500);
        }
        assertThat(codes(ann)).hasSize(150).containsOnly(Codes.OK);

        assertThat(reason(ann.call(ECHO))).contains("limits.waitSeconds");
        sendEchoes(bob, 7, 8);
        allow(65);
        expectEchoes(bob, 7, 8);
    }

    @Test
    void aPauseHoldsInputAndTellsThePlayersAndThoseWhoCome() {
        WireClient ann = login("ann");
        gateway.game.paused(true);
        sendEchoes(ann, 0, 3);
        WireClient bob = login("bob");
        gateway.passSeconds(10);
        assertThat(game.requests).isEmpty();

        gateway.game.paused(false);
        gateway.settle();
        assertThat(codes(bob)).containsExactly(Codes.GAME_PAUSED, Codes.GAME_RESUMED);
        assertThat(List.of(code(ann.next()), code(ann.next()))).containsExactly(Codes.GAME_PAUSED, Codes.GAME_RESUMED);
        expectEchoes(ann, 0, 3);
    }

    @Test
    void aGameWhosePulseStopsIsInADebuggerUntilTwoComeInARow() {
        WireClient ann = login("ann");
        gateway.game.pulse();
        gateway.passSeconds(1);
        assertThat(codes(ann)).isEmpty();
        gateway.passMillis(500);
        assertThat(codes(ann)).containsExactly(Codes.GAME_PAUSED);

        gateway.game.pulse();
        gateway.passMillis(200);
        assertThat(gateway.report().gameInDebugger()).isTrue();
        gateway.game.pulse();
        gateway.settle();
        assertThat(codes(ann)).containsExactly(Codes.GAME_RESUMED);
    }
}
