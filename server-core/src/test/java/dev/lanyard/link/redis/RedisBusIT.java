package dev.lanyard.link.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.harness.Certificates;
import dev.lanyard.harness.RedisServer;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.link.net.Transport;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import io.netty.channel.EventLoop;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connecting to Redis, without a server around it. */
class RedisBusIT {
    @TempDir
    static Path files;

    private static RedisServer redis;
    private static EventLoop loop;
    private static int tlsPort;

    @BeforeAll
    static void start() throws Exception {
        redis = new RedisServer();
        Certificates.make(files);
        tlsPort = ServeProcess.freePort();
        redis.start(
                "--tls-port",
                "" + tlsPort,
                "--tls-auth-clients",
                "no",
                "--tls-cert-file",
                "" + files.resolve("cert.pem"),
                "--tls-key-file",
                "" + files.resolve("key.pem"));
        loop = Transport.choose(Settings.DEFAULTS).newLoop("test");
    }

    @AfterAll
    static void stop() {
        if (loop != null) {
            redis.close();
            var unused = loop.shutdownGracefully();
        }
    }

    /** What comes back of a message published to itself, or why there was no connection. */
    private static String roundTrip(String url, String certificate) throws Exception {
        CompletableFuture<String> outcome = new CompletableFuture<>();
        Settings settings = Settings.DEFAULTS.with(Keys.REDIS, url).with(Keys.REDIS_CERTIFICATE, certificate);
        RedisBus bus = new RedisBus(
                settings,
                files,
                loop,
                org.slf4j.helpers.NOPLogger.NOP_LOGGER,
                problem -> outcome.complete(problem.cause() + " " + problem.remedy()));
        bus.subscribe("echo", message -> outcome.complete(new String(message, UTF_8)));
        bus.watch(new RedisBus.Watcher() {
            @Override
            public void connected() {
                var unused = bus.publish("echo", "hello".getBytes(UTF_8));
            }

            @Override
            public void lost() {}

            @Override
            public void tick() {}
        });
        bus.start();
        try {
            return outcome.get(60, TimeUnit.SECONDS);
        } finally {
            bus.close();
        }
    }

    @Test
    void tlsWorksWithATrustedCertificateForThatHostAndWithNoOther() throws Exception {
        String url = RedisServer.url("rediss", "127.0.0.1", tlsPort);
        assertThat(roundTrip(url, "cert.pem")).isEqualTo("hello");
        assertThat(roundTrip(url, "")).contains("is not trusted", "bus.certificate");
        assertThat(roundTrip(url, "key.pem")).contains("Cannot read a PEM certificate");
        assertThat(roundTrip(url, "absent.pem")).contains("Cannot read a PEM certificate");
        // The same socket, under a name that the certificate does not have.
        assertThat(roundTrip(RedisServer.url("rediss", "localhost", tlsPort), "cert.pem"))
                .contains("another host");
    }

    @Test
    void aWrongOrMissingPasswordIsSaidToBeAndIsNotQuoted() throws Exception {
        assertThat(roundTrip(redis.url().replace("sword", "gold"), ""))
                .contains("refused the connection", "password")
                .doesNotContain("fish");
        assertThat(roundTrip(redis.url().replaceFirst("//.*@", "//"), "")).contains("NOAUTH");
    }

    @ParameterizedTest
    @ValueSource(strings = {":swordfish@host", "redis://:sword fish@host", "rediss://:swordfish@host?verifyPeer=NONE"})
    void aUrlThatIsNotAcceptedIsNotQuoted(String url) {
        assertThatThrownBy(() -> Settings.DEFAULTS.with(Keys.REDIS, url))
                .hasMessageStartingWith("bus.redis must be")
                .hasMessageNotContaining("fish");
    }
}
