package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.gateway.SharedServer.reason;
import static dev.lanyard.harness.WebSockets.CLOSE;
import static dev.lanyard.harness.WebSockets.CONTINUATION;
import static dev.lanyard.harness.WebSockets.FINAL;
import static dev.lanyard.harness.WebSockets.PING;
import static dev.lanyard.harness.WebSockets.PONG;
import static dev.lanyard.harness.WebSockets.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.WebSockets;
import dev.lanyard.harness.WireClient;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Dialects.WEB_SOCKETS)
class WebSocketTest extends InMemory {
    @Test
    void aMessageInFragmentsReadsAsItDoesWholeAndAPingBetweenThemIsAnswered() {
        WireClient ann = login("ann");
        byte[] message = ann.message(ECHO, ann.body(ECHO, "text", "가😀"));

        for (int split = 0; split <= message.length; split++) {
            ann.write(
                    frame(ann.dataOpcode(), Arrays.copyOf(message, split)),
                    frame(FINAL | PING, new byte[] {(byte) split}),
                    frame(FINAL | CONTINUATION, Arrays.copyOfRange(message, split, message.length)));

            WebSockets.Received pong = ann.nextWebSocketFrame();
            assertThat(pong.opcode()).isEqualTo(PONG);
            assertThat(pong.payload()).containsExactly(split);
            assertThat(game.requests.remove(0)).isEqualTo(ann.body(ECHO, "text", "가😀"));
            ann.nextWebSocketFrame();
        }
    }

    @Test
    void fragmentsThatAddUpToMoreThanTheLimitAreRefusedByName() {
        WireClient ann = login("ann");

        ann.write(frame(ann.dataOpcode(), new byte[600_000]), frame(CONTINUATION, new byte[600_000]));

        assertThat(reason(ann.notice(9002))).contains("1 MiB");
        assertThat(ann.nextText()).isNull();
    }

    @Test
    void aCloseIsAnsweredWithACloseAndThePlayerLeaves() {
        WireClient leaver = login("leaver");

        leaver.write(frame(FINAL | CLOSE, new byte[0]));

        assertThat(closeStatus(leaver)).isEqualTo(1000);
        assertThat(leaver.nextText()).isNull();
        assertLogged("leaver", "disconnected: the client closed the connection");
        assertThat(gateway.toGame).endsWith("leave 1");
    }

    @Test
    void aFrameThatBreaksWebSocketsRulesGetsANoticeAndAClose() {
        WireClient ann = login("ann");

        ann.write(frame(FINAL | CONTINUATION, new byte[1]));

        assertThat(reason(ann.notice(9002))).contains("WebSocket frame is broken");
        assertThat(closeStatus(ann)).isEqualTo(1002);
    }

    private static int closeStatus(WireClient client) {
        WebSockets.Received close = client.nextWebSocketFrame();
        assertThat(close.opcode()).isEqualTo(CLOSE);
        return ByteBuffer.wrap(close.payload()).getShort();
    }

    @Test
    void aHandshakeInPiecesWithAFrameRightBehindItLosesNothing() {
        byte[] login = connect().bytes(1, "uid", "eager", "loginOrOut", 1);
        try (WireClient raw = new WireClient(gateway.connect().asSocket(), Dialect.JSON)) {
            raw.write(WebSockets.REQUEST.substring(0, 2));

            raw.write(WebSockets.REQUEST.substring(2).getBytes(UTF_8), login);

            assertThat(raw.nextText()).startsWith("HTTP/1.1 101");
            assertThat(status("eager").transport()).isEqualTo("ws");
        }
    }

    @Test
    void aTerseHandshakeIsAnsweredWithHeadersSpelledAsInTheRfc() {
        String request = WebSockets.REQUEST.replace("Connection: keep-alive, Upgrade\r\n", "");

        assertThat(gateway.connect().send(request).received().lines())
                .containsExactly(
                        "HTTP/1.1 101 Switching Protocols",
                        "Upgrade: websocket",
                        "Connection: Upgrade",
                        "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=",
                        "");
    }
}
