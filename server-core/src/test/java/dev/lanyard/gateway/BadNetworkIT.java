package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Conditions;
import dev.lanyard.admin.LagWords;
import dev.lanyard.admin.Reply;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Wire;
import io.netty.handler.ssl.util.SelfSignedCertificate;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Times are only ever lower bounds here, which a slow machine cannot break. */
@SuppressWarnings("deprecation") // The certificate's class.
class BadNetworkIT extends SharedServer {
    /** Longer than a client waits, so that whatever arrives has not sat it out. */
    private static final String ENDLESS_STALL = "stall 600";

    private SelfSignedCertificate certificate;
    private SSLContext trust;

    @BeforeAll
    void makeCertificate() throws Exception {
        certificate = new SelfSignedCertificate("localhost");
        KeyStore keys = KeyStore.getInstance("PKCS12");
        keys.load(null, null);
        keys.setCertificateEntry("server", certificate.cert());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(keys);
        trust = SSLContext.getInstance("TLS");
        trust.init(null, trusted.getTrustManagers(), null);
    }

    @AfterAll
    void deleteCertificate() {
        certificate.delete();
    }

    @Override
    ServeProcess.Builder configure(ServeProcess.Builder builder) {
        return builder.set("tls.certificate", certificate.certificate())
                .set("tls.key", certificate.privateKey())
                .set("limits.idleSeconds", 600)
                .set("limits.stalledSeconds", 600);
    }

    @BeforeEach
    void clearTheRules() {
        lag(null, "off");
    }

    private void lag(@Nullable String name, String words) {
        Reply reply = server.execute(LagWords.parse(name, List.of(words.split(" "))));
        assertThat(reply.ok()).as(reply.text()).isTrue();
    }

    private static long millis(Runnable action) {
        long start = System.nanoTime();
        action.run();
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    private static long heartbeatMillis(WireClient client) {
        return millis(() -> client.call(Wire.HEARTBEAT));
    }

    @Test
    void ctlLagDelaysOnePlayersRequestsAndHeartbeatsAndStatusShowsIt() {
        WireClient ann = login("ann");
        login("bob");
        assertThat(server.lanyard("ctl", "lag", "ann", "200").out()).contains("ann", "+200 ms");

        assertThat(millis(() -> ann.call(ECHO))).isGreaterThanOrEqualTo(200);
        assertThat(heartbeatMillis(ann)).isGreaterThanOrEqualTo(200);
        assertThat(awaitPlayer("bob", player -> true).conditions()).isEqualTo(Conditions.NONE);
        assertThat(server.lanyard("status").out().lines().filter(line -> line.endsWith("+200 ms")))
                .singleElement()
                .asString()
                .startsWith("ann");
    }

    @ParameterizedTest
    @CsvSource({"false,false", "true,false", "false,true", "true,true"})
    void everyTransportIsDelayedAndKeepsItsOrderThroughJitterAndLoss(boolean webSocket, boolean secure) {
        Dialect plain = webSocket ? dialect.overWebSocket() : dialect;
        WireClient cy = keep((secure ? plain.overTls(trust) : plain).connect(server.port()))
                .loginAs("cy");
        lag("CY", "60 jitter=80 loss=5");
        assertThat(heartbeatMillis(cy)).isGreaterThanOrEqualTo(60);

        // The large one is more than the gateway reads ahead.
        IntFunction<String> text = n -> "x".repeat(n == 50 ? 600_000 : n);
        for (int n = 0; n < 100; n++) {
            cy.send(ECHO, "n", n, "text", text.apply(n));
        }
        for (int n = 0; n < 100; n++) {
            JsonNode echoed = cy.next(ECHO);
            assertThat(echoed.get("n").asInt()).isEqualTo(n);
            assertThat(echoed.get("text").asText()).isEqualTo(text.apply(n));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLogoutThatIsStillUnderWayWhenTheSocketClosesFreesTheName(boolean reset) {
        String name = "lee-" + reset;
        WireClient lee = connect();
        lee.login(name, "resume", true);
        lag(name, ENDLESS_STALL);
        lee.send(Wire.LOGIN, "loginOrOut", 2);
        server.status(); // The gateway has had a turn in which to read it.
        if (reset) {
            lee.reset();
        } else {
            lee.close();
        }
        awaitOutput(name + " logged out");
    }
}
