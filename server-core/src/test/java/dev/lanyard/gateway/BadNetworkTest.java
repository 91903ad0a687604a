package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.gateway.SharedServer.reason;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Conditions;
import dev.lanyard.admin.LagWords;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Reply;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class BadNetworkTest extends InMemory {
    private static final String ENDLESS_STALL = "stall 600";

    private void lag(@Nullable String name, String words) {
        Reply reply = gateway.execute(LagWords.parse(name, List.of(words.split(" "))));
        assertThat(reply.ok()).as(reply.text()).isTrue();
    }

    /** Moves the clock until something has arrived. */
    private int millisUntilInput(WireClient client) {
        int millis = 0;
        for (; !client.hasInput() && millis < 10_000; millis++) {
            gateway.passMillis(1);
        }
        return millis;
    }

    private int heartbeatMillis(WireClient client) {
        client.send(Wire.HEARTBEAT);
        int millis = millisUntilInput(client);
        client.next(Wire.HEARTBEAT);
        return millis;
    }

    @Test
    void aDelayAddsExactlyThatToOnePlayersRoundTrip() {
        WireClient ann = login("ann");
        WireClient bob = login("bob");
        lag("ann", "200");

        assertThat(List.of(heartbeatMillis(ann), heartbeatMillis(bob))).containsExactly(200, 0);
        lag("ann", "off");
        assertThat(heartbeatMillis(ann)).isZero();
    }

    @Test
    void aCapSlowsBothDirections() {
        WireClient dee = login("dee");
        lag("dee", "0 kbps=800");
        dee.send(ECHO, "text", "x".repeat(30_000));

        // 100 bytes a millisecond each way, less the 20 ms that a direction may have saved up.
        gateway.passMillis(300);
        assertThat(game.requests).isEmpty();
        gateway.passMillis(1);
        assertThat(game.requests).hasSize(1);
        gateway.passMillis(270);
        assertThat(status("dee").bufferedBytes()).isPositive();
        gateway.passMillis(20);
        assertThat(dee.next().get("text").asText()).hasSize(30_000);
    }

    @Test
    void aBacklogShowsInTheWriteBufferAndEndsAtItsLimit() {
        use(Settings.DEFAULTS.with(Keys.WRITE_BUFFER_KB, 2048));
        login("eve");
        lag("eve", "0 kbps=8");

        burst("eve", 1000, 1000);
        assertThat(status("eve").bufferedBytes()).isBetween(1_000_000L, 1_040_000L);
        burst("eve", 2000, 1000);
        assertLogged("eve", "disconnected", "limits.writeBufferKb");
    }

    @Test
    void aStallEndsByItselfAndLosesNothing() {
        WireClient fay = login("fay");
        lag("fay", "stall 0.4");
        sendEchoes(fay, 0, 100);

        assertThat(millisUntilInput(fay)).isEqualTo(400);
        expectEchoes(fay, 0, 100);
    }

    @Test
    void aStallHoldsOnePlayerBothWaysUntilItIsTurnedOff() {
        WireClient gil = login("gil");
        WireClient hal = login("hal");
        lag("gil", ENDLESS_STALL);
        gil.send(ECHO, "text", "held");
        gateway.execute(new Command.Say("gil", "Hello."));
        gateway.passSeconds(1);

        PlayerStatus stalled = status("gil");
        assertThat(stalled.draining()).isFalse();
        assertThat(stalled.messagesIn()).as("only the login").isOne();
        assertThat(stalled.badNetwork()).startsWith("stalled for");
        assertThat(gil.hasInput()).isFalse();
        assertThat(hal.call(ECHO, "text", "free").get("text").asText()).isEqualTo("free");

        lag("gil", "off");
        gil.notice(Codes.ANNOUNCEMENT);
        assertThat(gil.next(ECHO).get("text").asText()).isEqualTo("held");
    }

    @Test
    void aCutPlayerResumesOnlyAfterTheOutageAndStillHasTheDelay() {
        WireClient ida = connect();
        String token = ida.login("ida", "resume", true).get("token").asText();
        Object[] resume = {"uid", "ida", "loginOrOut", 1, "resume", true, "token", token};
        lag("ida", "100");
        lag("ida", "cut 5");
        assertThat(ida.nextText()).isNull();

        gateway.passMillis(4999);
        WireClient early = connect();
        early.send(Wire.LOGIN, resume);
        assertThat(early.nextText()).isNull();
        assertThat(gateway.toGame).as("the game, which would spend the token").doesNotContain("login 2");

        gateway.passMillis(1);
        WireClient back = connect();
        back.send(Wire.LOGIN, resume);
        millisUntilInput(back);
        assertThat(back.next().get("resumed").asBoolean()).isTrue();
        assertThat(heartbeatMillis(back)).isEqualTo(100);
    }

    @Test
    void aCutWithNoLengthEndsAnOutage() {
        WireClient ida = login("ida");
        lag("ida", "cut 600");
        assertThat(ida.nextText()).isNull();

        lag("ida", "cut");
        login("ida");
    }

    @Test
    void everyoneCoversLaterArrivalsAndOnePlayerCanBeSpared() {
        WireClient kim = login("kim");
        lag(null, "100");
        WireClient jo = connect();
        assertThat(heartbeatMillis(jo)).isEqualTo(100);
        jo.send(Wire.LOGIN, "uid", "jo", "loginOrOut", 1);
        assertThat(millisUntilInput(jo)).isEqualTo(100);
        jo.next();
        assertThat(heartbeatMillis(jo)).isEqualTo(100);

        lag(null, ENDLESS_STALL);
        lag("kim", "off");
        assertThat(heartbeatMillis(kim)).isZero();
        assertThat(status("jo").stallMillis()).isEqualTo(600_000);
        assertThat(status("jo").conditions().delayMillis()).isEqualTo(100);
    }

    @Test
    void aShutdownNoticeGetsThroughAStall() {
        WireClient ned = login("ned");
        lag("ned", ENDLESS_STALL);
        gateway.stop();
        gateway.unlinked();

        assertThat(reason(ned.notice(Codes.SHUTTING_DOWN))).contains("shutting down");
    }

    @Test
    void aKickedPlayerGetsWhatWasWaitingAndTheNotice() {
        WireClient max = login("max");
        lag("max", ENDLESS_STALL);
        gateway.execute(new Command.Say("max", "Hello."));
        gateway.execute(new Command.Kick("max", "Out."));
        max.notice(Codes.ANNOUNCEMENT);
        assertThat(reason(max.notice(Codes.KICKED))).isEqualTo("Out.");
    }

    @Test
    void anUnknownNameAndAnOverlongStallAreRefused() {
        assertThat(gateway.execute(new Command.Lag("nobody", Conditions.NONE)))
                .isEqualTo(Reply.refused("Nobody called nobody is logged in."));
        assertThat(gateway.execute(new Command.Outage(null, false, 600_001)).text())
                .contains("up to 600 s");
    }
}
