package dev.lanyard.gateway;

import static dev.lanyard.gateway.EmbeddedGateway.login;
import static dev.lanyard.harness.WireClient.frame;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.settings.Settings;
import org.junit.jupiter.api.Test;

/** What becomes of a client that has closed its sending side. */
class HalfCloseTest {
    private final EmbeddedGateway gateway = new EmbeddedGateway(Settings.DEFAULTS);

    private void acknowledge() {
        gateway.game.acknowledge(1, 0, 0);
        gateway.settle();
    }

    @Test
    void oneThatIsOwedNothingLeavesAtOnce() {
        EmbeddedClient ann = gateway.linked().player("ann").closeSendingSide();
        assertThat(ann.isOpen()).isFalse();
        assertThat(gateway.toGame).endsWith("leave 1");
    }

    @Test
    void itGetsTheReplyOfASlowHandlerAndOneThatFollowsATask() {
        EmbeddedClient ann = gateway.linked().player("ann").send(frame(10)).closeSendingSide();
        gateway.passSeconds(20);
        gateway.send(1, "slow");
        acknowledge();
        gateway.passSeconds(1);
        gateway.send(1, "late");
        assertThat(gateway.toGame).endsWith("request 1");

        gateway.passSeconds(1);
        assertThat(ann.received()).containsSubsequence("slow", "late");
        assertThat(ann.isOpen()).isFalse();
        assertThat(gateway.toGame).endsWith("request 1", "leave 1");
    }

    @Test
    void itsLoginAndRequestsWaitForAGameThatIsDown() {
        EmbeddedClient ann = gateway.linked()
                .unlinked()
                .connect()
                .send(login("ann") + frame(10))
                .closeSendingSide();
        gateway.linked().admit("ann");
        gateway.send(1, "reply");

        assertThat(gateway.toGame).endsWith("login 1", "request 1");
        assertThat(ann.received()).containsSubsequence("token", "reply");
    }

    @Test
    void aLoginThatWouldKeepAPlaceIsNotPassedOnAfterItsClientHasGone() {
        EmbeddedClient ann = gateway.linked()
                .unlinked()
                .connect()
                .send(frame(1, "uid", "ann", "loginOrOut", 1, "resume", true))
                .closeSendingSide();
        gateway.linked();

        assertThat(gateway.toGame).containsExactly("resending 0", "listed", "resending 0", "listed");
        assertThat(ann.received()).contains("9004");
        assertThat(ann.isOpen()).isFalse();
    }

    @Test
    void aNewLoginUnderItsNameWaitsForItsRequestsAndNoLonger() {
        gateway.linked().player("ann").send(frame(10)).closeSendingSide();
        gateway.connect().send(login("ann"));
        assertThat(gateway.toGame).endsWith("request 1");

        acknowledge();
        assertThat(gateway.toGame).endsWith("request 1", "leave 1", "login 2");
    }

    @Test
    void itIsTimedOutLikeAnyoneSilentAndItsRequestsStillRun() {
        EmbeddedClient ann = gateway.linked().player("ann");
        gateway.game.paused(true);
        ann.send(frame(10)).closeSendingSide();
        gateway.passSeconds(30);
        assertThat(ann.received()).contains("9103");
        assertThat(ann.isOpen()).isFalse();

        gateway.game.paused(false);
        gateway.settle();
        assertThat(gateway.toGame).endsWith("request 1", "leave 1");
    }

    @Test
    void aShutdownWaitsForItsRequestsAndNoLonger() {
        gateway.linked().player("ann").send(frame(10)).closeSendingSide();
        gateway.stop();
        acknowledge();
        assertThat(gateway.toGame).endsWith("request 1", "leave 1", "stop");
    }

    @Test
    void oneThatHasSentTooLittleToAnswerIsClosed() {
        gateway.linked();
        assertThat(gateway.connect().closeSendingSide().isOpen()).isFalse();
        assertThat(gateway.connect().send("GE").closeSendingSide().isOpen()).isFalse();
        assertThat(gateway.connect().send("{").closeSendingSide().isOpen()).isFalse();
    }
}
