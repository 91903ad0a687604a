package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.fixtures.playground.Playground.KICK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.gateway.transport.Tls;
import dev.lanyard.harness.Certificates;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.Http;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsIT extends SharedServer {

    @TempDir
    static Path files;

    private SSLContext trust;

    @BeforeAll
    void makeCertificate() throws Exception {
        KeyStore keys = Certificates.make(files);
        Certificates.pem(
                files.resolve("other.pem"),
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        trust = Certificates.trusting(keys);
    }

    @Override
    ServeProcess.Builder configure(ServeProcess.Builder builder) {
        return builder.set("tls.certificate", files.resolve("cert.pem")).set("tls.key", files.resolve("key.pem"));
    }

    @Test
    void onePortSpeaksAllFourTransports() {
        Map<String, Dialect> transports = Map.of(
                "tcp",
                dialect,
                "ws",
                dialect.overWebSocket(),
                "tls",
                dialect.overTls(trust),
                "wss",
                dialect.overWebSocket().overTls(trust));

        transports.forEach((name, way) -> {
            WireClient client = keep(way.connect(server.port())).loginAs(name);
            String text = "x".repeat(200_000);
            assertThat(client.call(ECHO, "text", text).get("text").asText()).isEqualTo(text);
        });

        assertThat(server.status().players())
                .hasSize(4)
                .allMatch(player -> player.transport().equals(player.name()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKickedPlayerGetsTheQueuedDataAndThenTheReason(boolean webSocket) {
        Dialect way =
                (webSocket ? dialect.overWebSocket() : dialect).overTls(trust).withReceiveBuffer(4096);
        WireClient kicked = keep(way.connect(server.port())).loginAs("kicked-" + webSocket);

        kicked.send(KICK, "count", 1000, "size", 1000);
        awaitOutput("kicked-" + webSocket, "kicked by the game");
        kicked.send(0);

        expectPieces(kicked, 1000);
        assertThat(code(kicked.next())).isEqualTo(9101);
        assertThat(kicked.nextText()).isNull();
    }

    @Test
    void aClientThatEndsItsSideOfTlsGetsItsRepliesAndThenTheClose() {
        WireClient ann = keep(dialect.overTls(trust).connect(server.port()));
        ann.write(ann.bytes(1, "uid", "half", "loginOrOut", 1), ann.bytes(ECHO, "n", 7));
        ann.closeSendingSide();

        assertThat(ann.next(ECHO).get("n").asInt()).isEqualTo(7);
        assertThat(ann.nextText()).isNull();
    }

    @Test
    void aRequestForAFileIsAnsweredThoughItsSenderHasClosedItsSide() throws Exception {
        try (Socket socket = Http.connect(server.port())) {
            socket.getOutputStream().write(Http.request("GET", "/absent").getBytes(UTF_8));
            socket.shutdownOutput();

            assertThat(Http.read(socket.getInputStream(), true).status()).isEqualTo(404);
            assertThat(socket.getInputStream().read()).isNegative();
        }
    }

    @Test
    void theNamesThatTheCertificateIsForAreKnown() throws Exception {
        Settings settings =
                Settings.DEFAULTS.with(Keys.TLS_CERTIFICATE, "cert.pem").with(Keys.TLS_KEY, "key.pem");
        assertThat(Tls.load(settings, files).names).containsExactly("127.0.0.1");
    }

    @Test
    void httpsWorksAndAClientThatDistrustsTheCertificateShowsInTheLog() throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + server.port() + "/"))
                .build();

        assertThat(HttpClient.newBuilder()
                        .sslContext(trust)
                        .build()
                        .send(request, HttpResponse.BodyHandlers.ofString())
                        .body())
                .contains("no web folder");
        SSLContext distrust = SSLContext.getDefault();
        assertThatThrownBy(
                        () -> dialect.overTls(distrust).connect(server.port()).call(0))
                .isInstanceOf(UncheckedIOException.class);
        awaitOutput("tried TLS", "handshake failed");
    }

    @ParameterizedTest
    @CsvSource({
        "cert.pem, '', tls.key is empty",
        "missing.pem, key.pem, Cannot read missing.pem",
        "key.pem, key.pem, tls.certificate is not a PEM certificate",
        "cert.pem, cert.pem, tls.key is not a PEM key",
        "cert.pem, other.pem, tls.key does not work with tls.certificate"
    })
    void whatIsWrongWithTheFilesIsNamed(String certificate, String key, String complaint) {
        Settings settings =
                Settings.DEFAULTS.with(Keys.TLS_CERTIFICATE, certificate).with(Keys.TLS_KEY, key);

        assertThatThrownBy(() -> Tls.load(settings, files)).hasMessageContaining(complaint);
    }

    @Test
    void aBadCertificateStopsTheStart() {
        try (ServeProcess broken = configure(Dialects.playground(dialect))
                .set("tls.key", files.resolve("other.pem"))
                .spawn()) {
            assertThat(broken.awaitExit()).isNotZero();
            assertThat(broken.output()).contains("Use the key that the certificate was made for.");
        }
    }
}
