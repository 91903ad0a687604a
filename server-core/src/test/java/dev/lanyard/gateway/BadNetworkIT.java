package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.BURST;
import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Conditions;
import dev.lanyard.admin.LagWords;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Reply;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Codes;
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
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Times are only ever lower bounds here, which a slow machine cannot break. */
@SuppressWarnings("deprecation") // The certificate's class.
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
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
                .set("limits.writeBufferKb", 2048)
                .set("limits.idleSeconds", 600)
                .set("limits.stalledSeconds", 600);
    }

    @BeforeEach
    void clearTheSky() {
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

    @Test
    void aCapSlowsBothDirections() {
        WireClient dee = login("dee");
        lag("dee", "0 kbps=800");
        // 100 bytes a millisecond each way, less the 20 ms that each may have saved up.
        assertThat(millis(() -> dee.call(ECHO, "text", "x".repeat(30_000)))).isGreaterThanOrEqualTo(560);
    }

    @Test
    void aBacklogShowsInTheWriteBufferAndEndsAtItsLimit() {
        WireClient eve = login("eve");
        lag("eve", "0 kbps=8");
        eve.send(BURST, "count", 1000, "size", 1000);
        awaitPlayer("eve", player -> player.bufferedBytes() > 900_000);
        eve.send(BURST, "count", 2000, "size", 1000);
        server.awaitOutput("eve", "disconnected", "limits.writeBufferKb");
    }

    @Test
    void aStallEndsByItselfAndLosesNothing() {
        WireClient fay = login("fay");
        assertThat(millis(() -> {
                    lag("fay", "stall 0.4");
                    fay.send(BURST, "count", 100, "size", 10);
                    expectPieces(fay, 100);
                }))
                .isGreaterThanOrEqualTo(400);
    }

    @Test
    void aStallHoldsOnePlayerBothWaysUntilItIsTurnedOff() {
        WireClient gil = login("gil");
        WireClient hal = login("hal");
        lag("gil", ENDLESS_STALL);
        gil.send(ECHO, "text", "held");
        server.execute(new Command.Say("gil", "Hello."));

        PlayerStatus stalled = awaitPlayer("gil", player -> !player.draining());
        assertThat(stalled.messagesIn()).as("only the login").isOne();
        assertThat(stalled.badNetwork()).startsWith("stalled for");
        assertThat(hal.call(ECHO, "text", "free").get("text").asText()).isEqualTo("free");

        lag("gil", "off");
        gil.notice(Codes.ANNOUNCEMENT);
        assertThat(gil.next(ECHO).get("text").asText()).isEqualTo("held");
    }

    @Test
    void aCutPlayerResumesOnlyAfterTheOutageAndStillHasTheDelay() {
        WireClient ida = connect();
        String token = ida.login("ida", "resume", true).get("token").asText();
        lag("ida", "100");
        lag("ida", "cut 600");
        assertThat(ida.nextText()).isNull();
        WireClient early = connect();
        early.send(Wire.LOGIN, "uid", "ida", "loginOrOut", 1, "resume", true, "token", token);
        assertThat(early.nextText()).isNull();

        lag("ida", "cut");
        WireClient back = connect();
        assertThat(back.login("ida", "resume", true, "token", token)
                        .get("resumed")
                        .asBoolean())
                .isTrue();
        assertThat(heartbeatMillis(back)).isGreaterThanOrEqualTo(100);
    }

    @Test
    void everyoneCoversLaterArrivalsAndOnePlayerCanBeSpared() {
        lag(null, "100");
        assertThat(heartbeatMillis(connect())).isGreaterThanOrEqualTo(100);
        assertThat(heartbeatMillis(login("jo"))).isGreaterThanOrEqualTo(100);

        WireClient kim = login("kim");
        lag(null, ENDLESS_STALL);
        lag("kim", "off");
        kim.call(ECHO);
        assertThat(awaitPlayer("jo", player -> player.stallMillis() > 0)
                        .conditions()
                        .delayMillis())
                .isEqualTo(100);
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
        server.awaitOutput(name + " logged out");
    }

    @Test
    void aKickedPlayerGetsWhatWasWaitingAndTheNotice() {
        WireClient max = login("max");
        lag("max", ENDLESS_STALL);
        server.execute(new Command.Say("max", "Hello."));
        server.execute(new Command.Kick("max", "Out."));
        max.notice(Codes.ANNOUNCEMENT);
        assertThat(reason(max.notice(Codes.KICKED))).isEqualTo("Out.");
    }

    @Test
    @Order(Integer.MAX_VALUE) // The server may come back on another port.
    void aShutdownNoticeGetsThroughAStall() {
        WireClient ned = login("ned");
        lag("ned", ENDLESS_STALL);
        assertThat(server.execute(new Command.Restart(true)).ok()).isTrue();
        assertThat(reason(ned.notice(Codes.SHUTTING_DOWN))).contains("shutting down");
    }

    @Test
    void anUnknownNameAndAnOverlongStallAreRefused() {
        assertThat(server.execute(new Command.Lag("nobody", Conditions.NONE)))
                .isEqualTo(Reply.refused("Nobody called nobody is logged in."));
        assertThat(server.execute(new Command.Outage(null, false, 600_001)).text())
                .contains("up to 600 s");
    }
}
