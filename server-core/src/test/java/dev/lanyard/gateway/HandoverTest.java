package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.gateway.SharedServer.code;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Requests;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A game process dies, and another comes. */
class HandoverTest extends InMemory {
    @ParameterizedTest
    @MethodSource(Dialects.ALL)
    void throughTwentyDeathsNobodyIsDisconnectedAndEachRequestGetsOneAnswer(Dialect spoken) {
        dialect = spoken;
        use(Settings.DEFAULTS);
        WireClient ann = login("ann");
        for (int handled = 0; handled < 20; handled++) {
            allow(handled);
            sendEchoes(ann, 0, 20);
            gateway.unlinked();
            sendEchoes(ann, 20, 25);
            startGame();

            expectEchoes(ann, 0, handled);
            for (int n = handled; n < 20; n++) {
                assertThat(code(ann.next())).isEqualTo(Codes.GAME_STOPPED);
            }
            assertThat(code(ann.next())).isEqualTo(Codes.GAME_RESTARTED);
            expectEchoes(ann, 20, 25);
            assertThat(ann.hasInput()).isFalse();
        }
        assertThat(gateway.report().requests()).isEqualTo(new Requests(500, 290, 0, 210, 0));
        assertThat(gateway.report().disconnects()).isEmpty();
    }

    @Test
    void theNewGameIsToldOfEverySessionAndGetsItsInputOnlyWhenItHasRejoined() {
        WireClient ann = login("ann");
        WireClient bob = login("bob");
        gateway.unlinked().toGame.clear();
        ann.send(ECHO);
        bob.send(ECHO);

        gateway.linked();
        assertThat(gateway.toGame).containsExactly("rejoin 1", "rejoin 2", "resending 0", "listed");
        gateway.game.rejoined(2, true);
        gateway.settle();
        assertThat(gateway.toGame).endsWith("listed", "presence 2", "request 2");
    }

    @Test
    void aNewLinkToTheSameGameAnnouncesNoRestart() {
        WireClient ann = login("ann");
        gateway.unlinked().linked(ProtocolKind.JSON, false);

        assertThat(gateway.toGame).endsWith("rejoin 1", "resending 0", "listed");
        assertThat(codes(ann)).isEmpty();
    }

    @Test
    void anUndecidedLoginGoesToTheNextGameAndAnUndecidedLogoutIsDone() {
        WireClient ann = login("ann");
        WireClient bob = connect();
        allow(0);
        ann.send(Wire.LOGIN, "loginOrOut", 2);
        bob.send(Wire.LOGIN, "uid", "bob", "loginOrOut", 1);

        gateway.unlinked();
        assertThat(codes(ann)).containsExactly(Codes.OK);
        assertThat(codes(bob)).isEmpty();
        startGame();
        assertThat(codes(bob)).containsExactly(Codes.OK);
        assertThat(playerNames()).containsExactly("", "bob");
    }

    @Test
    void aGameThatIsReleasedIsSentNothingMoreAndTheNextGetsWhatWasHeld() {
        WireClient ann = login("ann");
        gateway.releaseGame();
        sendEchoes(ann, 0, 3);
        assertThat(gateway.toGame).endsWith("stop");

        gateway.unlinked();
        startGame();
        assertThat(code(ann.next())).isEqualTo(Codes.GAME_RESTARTED);
        expectEchoes(ann, 0, 3);
    }

    @Test
    void aKickWhileThereIsNoGameReachesTheNextOneAndNoLaterOne() {
        login("ann");
        gateway.unlinked().execute(new Command.Kick("ann", ""));
        startGame();
        assertThat(gateway.toGame).endsWith("listed", "revoke ann", "leave 1");

        gateway.unlinked().toGame.clear();
        startGame();
        assertThat(gateway.toGame).containsExactly("resending 0", "listed");
    }
}
