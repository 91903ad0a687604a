package dev.lanyard.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.Http;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import io.netty.channel.Channel;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebLimitsTest extends InMemory {
    @BeforeEach
    void lowerTheLimits() {
        use(Settings.DEFAULTS.with(Keys.IDLE_SECONDS, 3).with(Keys.MAX_WEB_CONNECTIONS, 1));
    }

    private EmbeddedClient get() {
        return gateway.connect().send(Http.request("GET", "/"));
    }

    @Test
    void httpConnectionsAreLimitedAndTimedOutWithoutANoticeOrALogLine() {
        EmbeddedClient unfinished = gateway.connect().send("GET / HTTP/1.1\r\nHo");
        EmbeddedClient undecided = gateway.connect().send("GE");
        EmbeddedClient kept = get();
        assertThat(kept.received()).contains("Lanyard", "no web folder");
        assertThat(get().received()).startsWith("HTTP/1.1 503").contains("limits.webConnections");

        gateway.passMillis(2999);
        assertThat(List.of(kept, unfinished, undecided)).allMatch(Channel::isOpen);
        gateway.passMillis(1);
        assertThat(List.of(kept, unfinished, undecided))
                .allMatch(client -> !client.isOpen() && client.received().isEmpty());
        assertThat(get().received()).startsWith("HTTP/1.1 404");
        assertThat(gateway.report().disconnects()).isEmpty();
        assertThat(log()).isEmpty();
    }

    @Test
    void aBrowsersSpareSocketIsClosedWithNothingThatItCouldTakeForAPage() {
        get();
        EmbeddedClient spare = gateway.connect();
        gateway.passSeconds(3);

        assertThat(spare.isOpen()).isFalse();
        assertThat(spare.received()).isEmpty();
        assertThat(gateway.report().disconnects()).isEmpty();
    }

    @Test
    void aClientThatTriesTlsWithoutACertificateIsClosedAndTheLogSaysWhyOnce() {
        for (int attempt = 0; attempt < 2; attempt++) {
            EmbeddedClient browser = gateway.connect().send(new byte[] {0x16, 3, 1});
            assertThat(browser.isOpen()).isFalse();
            assertThat(browser.received()).isEmpty();
        }
        assertLogged("tried TLS", "tls.certificate");
    }
}
