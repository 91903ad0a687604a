package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.gateway.SharedServer.reason;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import org.junit.jupiter.api.Test;

class OrderedShutdownTest extends InMemory {
    @Test
    void heldRequestsRunBeforeTheGameIsToldToStopAndNewOnesAreRefused() {
        WireClient ann = login("ann");
        allow(0);
        sendEchoes(ann, 0, 70);
        gateway.stop();
        assertThat(reason(ann.call(ECHO))).contains("shutting down");
        assertThat(gateway.toGame).doesNotContain("stop");

        allow(70);
        assertThat(gateway.toGame).endsWith("request 1", "stop");
        gateway.unlinked().passMillis(10);
        expectEchoes(ann, 0, 70);
        assertThat(codes(ann)).containsExactly(Codes.SHUTTING_DOWN);
        assertThat(gateway.toSupervisor).contains("exit 0");
    }

    @Test
    void withNoGameWhatWasHeldIsRefusedBeforeTheNotice() {
        WireClient ann = login("ann");
        gateway.unlinked();
        sendEchoes(ann, 0, 2);
        gateway.stop();

        assertThat(codes(ann)).containsExactly(Codes.BUSY, Codes.BUSY, Codes.SHUTTING_DOWN);
    }

    @Test
    void neitherAGameThatDoesNotEndNorAClientThatDoesNotReadIsAwaitedPastItsDeadline() {
        use(Settings.DEFAULTS.with(Keys.GAME_STOP_SECONDS, 2).with(Keys.CLOSE_SECONDS, 3));
        loginSlowReader("deaf");
        gateway.stop();

        gateway.passMillis(3499);
        assertThat(gateway.toSupervisor).hasSize(2);
        gateway.passMillis(1);
        assertThat(gateway.toSupervisor.get(2)).contains("did not stop in time", "was killed");
        gateway.passMillis(2999);
        assertThat(gateway.toSupervisor).doesNotContain("exit 0");
        gateway.passMillis(1);
        assertThat(gateway.toSupervisor)
                .endsWith("exit 0")
                .anyMatch(step -> step.startsWith("1 of the clients did not read"));
    }
}
