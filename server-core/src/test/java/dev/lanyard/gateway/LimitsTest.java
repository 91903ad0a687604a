package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.gateway.SharedServer.reason;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Dialects.ALL)
class LimitsTest extends InMemory {
    private static void expectTimeout(WireClient client, String setting) {
        assertThat(reason(client.notice(Codes.TIMED_OUT))).contains(setting);
        assertThat(client.nextText()).isNull();
    }

    @Test
    void aCrowdThatIsSilentIsTimedOutAtTheLimitWhileAPlayerPlaysOn() {
        use(Settings.DEFAULTS.with(Keys.IDLE_SECONDS, 3));
        WireClient player = login("player");
        List<WireClient> silent = Stream.concat(
                        Stream.of(login("silent")),
                        Stream.generate(this::connect).limit(1000))
                .toList();

        gateway.passMillis(2999);
        player.call(Wire.HEARTBEAT);
        assertThat(silent).noneMatch(WireClient::hasInput);
        gateway.passMillis(1);

        silent.forEach(client -> expectTimeout(client, "limits.idleSeconds"));
        assertThat(player.call(ECHO, "n", 7).get("n").asInt()).isEqualTo(7);
    }

    @Test
    void heartbeatsDoNotKeepAClientThatNeverLogsIn() {
        use(Settings.DEFAULTS.with(Keys.IDLE_SECONDS, 3).with(Keys.LOGIN_SECONDS, 4));
        WireClient lurker = connect();
        login("player");
        for (int second = 0; second < 4; second++) {
            lurker.call(Wire.HEARTBEAT);
            assertThat(lurker.hasInput()).isFalse();
            gateway.passSeconds(1);
        }
        expectTimeout(lurker, "limits.loginSeconds");
    }

    @Test
    void aLoginThatTheGameIsSlowToDecideIsNotTimedOut() {
        use(Settings.DEFAULTS.with(Keys.LOGIN_SECONDS, 2));
        allow(0);
        WireClient ann = connect();
        ann.send(Wire.LOGIN, "uid", "ann", "loginOrOut", 1);
        gateway.passSeconds(10);
        allow(1);

        assertThat(codes(ann)).containsExactly(Codes.OK);
    }

    @Test
    void aClientThatReadsNothingIsDroppedAtTheLimitAndOneThatReadsSlowlyIsNot() {
        use(Settings.DEFAULTS.with(Keys.STALLED_SECONDS, 2));
        loginSlowReader("deaf");
        WireClient slow = loginSlowReader("slow");
        burst("deaf", 10, 40_000);
        burst("slow", 10, 40_000);

        gateway.passMillis(1999);
        slow.next();
        assertThat(playerNames()).containsExactly("deaf", "slow");
        gateway.passMillis(1);
        assertThat(playerNames()).containsExactly("slow");
        assertLogged("deaf", "disconnected", "limits.stalledSeconds");
    }

    @Test
    void aSuspensionOfTheWholeProcessCountsAgainstNoLimit() {
        WireClient ann = login("ann");
        gateway.suspendSeconds(3600);
        gateway.passSeconds(1);

        assertThat(ann.hasInput()).isFalse();
        assertThat(playerNames()).containsExactly("ann");
    }

    @Test
    void aFloodGetsOneSecondsWorthThroughAndEveryRequestIsAnswered() {
        use(Settings.DEFAULTS.with(Keys.MESSAGES_PER_SECOND, 50));
        WireClient flooder = login("flooder");
        WireClient ann = login("ann");
        gateway.passSeconds(5);

        sendEchoes(flooder, 0, 2000);
        assertThat(codes(flooder))
                .hasSize(2000)
                .containsOnly(Codes.OK, Codes.BUSY)
                .filteredOn(code -> code == Codes.OK)
                .hasSize(50);
        assertThat(ann.call(ECHO, "n", 7).get("n").asInt()).isEqualTo(7);

        gateway.passMillis(200);
        sendEchoes(flooder, 0, 11);
        assertThat(codes(flooder)).hasSize(11).containsOnlyOnce(Codes.BUSY);
        assertLogged("flooder", "limits.messagesPerSecond");
    }

    @Test
    void aClientOverItsRateIsNotReadForAMomentAndItsHeartbeatsAreNeverRefused() {
        use(Settings.DEFAULTS.with(Keys.MESSAGES_PER_SECOND, 1));
        WireClient ann = login("ann");
        assertThat(reason(ann.call(ECHO))).contains("limits.messagesPerSecond");

        ann.send(Wire.HEARTBEAT);
        gateway.passMillis(49);
        assertThat(ann.hasInput()).isFalse();
        gateway.passMillis(1);
        assertThat(codes(ann)).containsExactly(Codes.OK);
    }

    @Test
    void aSocketPastTheLimitOnConnectionsIsToldSoAndAPlaceThatIsFreedIsTakenAgain() {
        use(Settings.DEFAULTS.with(Keys.MAX_CONNECTIONS, 1));
        WireClient ann = login("ann");
        WireClient extra = connect();
        gateway.passSeconds(1);

        assertThat(reason(extra.notice(Codes.BUSY))).contains(Keys.MAX_CONNECTIONS.key());
        assertThat(extra.nextText()).isNull();
        ann.close();
        login("bob");
    }
}
