package dev.lanyard.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Http;
import dev.lanyard.harness.ServeProcess;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

class WebLimitsIT {
    @Test
    void httpConnectionsAreLimitedAndTimedOutWithoutANoticeOrALogLine() throws IOException {
        try (ServeProcess server = ServeProcess.of(Playground.class)
                        .set("limits.idleSeconds", 3)
                        .set("limits.webConnections", 1)
                        .start();
                Socket kept = Http.connect(server.port());
                Socket unfinished = Http.connect(server.port());
                Socket undecided = Http.connect(server.port())) {
            unfinished.getOutputStream().write("GET / HTTP/1.1\r\nHo".getBytes(UTF_8));
            undecided.getOutputStream().write("GE".getBytes(UTF_8));
            kept.getOutputStream().write(Http.request("GET", "/").getBytes(UTF_8));

            assertThat(Http.read(kept.getInputStream(), true).text()).contains("Lanyard", "no web folder");
            Http extra = Http.get(server.port(), "/");
            assertThat(extra.status()).isEqualTo(503);
            assertThat(extra.text()).contains("limits.webConnections");

            for (Socket socket : List.of(kept, unfinished, undecided)) {
                assertThat(socket.getInputStream().read()).isNegative();
            }
            assertThat(Http.get(server.port(), "/").status()).isEqualTo(404);
            assertThat(server.status().disconnects()).isEmpty();
        }
    }

    @Test
    void aBrowsersSpareSocketIsClosedWithNothingThatItCouldTakeForAPage() throws IOException {
        try (ServeProcess server =
                ServeProcess.of(Playground.class).set("limits.idleSeconds", 3).start()) {
            Http.get(server.port(), "/");
            try (Socket spare = Http.connect(server.port())) {
                assertThat(spare.getInputStream().readAllBytes()).isEmpty();
            }
            assertThat(server.status().disconnects()).isEmpty();
        }
    }

    @Test
    void aClientThatTriesTlsWithoutACertificateIsClosedAndTheLogSaysWhy() throws IOException {
        try (ServeProcess server = ServeProcess.of(Playground.class).start();
                Socket browser = Http.connect(server.port())) {
            browser.getOutputStream().write(new byte[] {0x16, 3, 1});

            assertThat(browser.getInputStream().read()).isNegative();
            server.awaitOutput("tried TLS", "tls.certificate");
        }
    }
}
