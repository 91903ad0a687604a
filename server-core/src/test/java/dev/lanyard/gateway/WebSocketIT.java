package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.harness.WebSockets.CLOSE;
import static dev.lanyard.harness.WebSockets.CONTINUATION;
import static dev.lanyard.harness.WebSockets.FINAL;
import static dev.lanyard.harness.WebSockets.PING;
import static dev.lanyard.harness.WebSockets.PONG;
import static dev.lanyard.harness.WebSockets.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.harness.WebSockets;
import dev.lanyard.harness.WireClient;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.MethodSource;

@org.junit.jupiter.params.ParameterizedClass
@MethodSource(Dialects.WEB_SOCKETS)
class WebSocketIT extends SharedServer {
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
            assertThat(ann.next().get("text").asText()).isEqualTo("가😀");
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
        server.awaitOutput("leaver", "disconnected: the client closed the connection");
        server.awaitOutput("farewell leaver");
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
        try (WireClient raw = new WireClient(server.port())) {
            raw.write(WebSockets.REQUEST.substring(0, 2));
            server.status();
            raw.write(WebSockets.REQUEST.substring(2).getBytes(UTF_8), login);

            assertThat(raw.nextText()).startsWith("HTTP/1.1 101");
            assertThat(awaitPlayer("eager", player -> true).transport()).isEqualTo("ws");
        }
    }

    @Test
    void theJdksClientAgreesOnASubprotocolIsKickedAndSeesACleanClose() throws Exception {
        CompletableFuture<Integer> closed = new CompletableFuture<>();
        java.net.http.WebSocket socket = java.net.http.HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .subprotocols("binary", "other")
                .buildAsync(
                        URI.create("ws://127.0.0.1:" + server.port() + "/"), new java.net.http.WebSocket.Listener() {
                            @Override
                            public CompletionStage<?> onClose(
                                    java.net.http.WebSocket unused, int status, String reason) {
                                closed.complete(status);
                                return closed;
                            }
                        })
                .get();
        WireClient writer = connect();
        socket.sendBinary(ByteBuffer.wrap(writer.message(1, writer.body(1, "uid", "jdk", "loginOrOut", 1))), true)
                .get();
        awaitPlayer("jdk", player -> true);

        server.execute(new Command.Kick("jdk", ""));

        assertThat(socket.getSubprotocol()).isEqualTo("binary");
        assertThat(closed.get()).isEqualTo(1008);
        socket.abort();
    }
}
