package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.BURST;
import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.fixtures.playground.Playground.KICK;
import static dev.lanyard.fixtures.playground.Playground.MEASURE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.harness.WireClient;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;

/** What takes real sockets or a real game to check, in both protocols. */
abstract class FramingIT extends SharedServer {

    @Test
    void aMessageAtTheSizeLimitWorksAndOneByteMoreIsRefusedByName() {
        WireClient ann = login("ann");
        int room = (1 << 20) - (ann.body(MEASURE, "text", "x".repeat(1_000_000)).length - 1_000_000);
        assertThat(ann.call(ECHO, "text", "가😀").get("text").asText()).isEqualTo("가😀");
        assertThat(ann.call(MEASURE, "text", "x".repeat(room)).get("n").asInt()).isEqualTo(room);
        ann.send(MEASURE, "text", "x".repeat(room + 1));
        assertThat(reason(ann.notice(9002))).contains("1 MiB");
        assertThat(ann.nextText()).isNull();
    }

    @Test
    void aClientThatClosesItsSendingSideGetsItsRepliesAndThenTheClose() {
        WireClient ann = keep(dialect.withReceiveBuffer(4096).connect(server.port()));
        ann.write(
                ann.bytes(1, "uid", "half", "loginOrOut", 1),
                ann.bytes(BURST, "count", 500, "size", 1000),
                ann.bytes(ECHO, "n", 7),
                ann.bytes(1, "uid", "half", "loginOrOut", 2));
        ann.closeSendingSide();

        assertThat(code(ann.next())).isZero();
        expectPieces(ann, 500);
        assertThat(ann.next().get("n").asInt()).isEqualTo(7);
        assertThat(code(ann.next(1))).isZero();
        assertThat(ann.nextText()).isNull();
    }

    @Test
    void aMessageOverTheLimitFromTheGameFailsItsHandler() {
        WireClient ann = login("ann");
        assertThat(code(ann.call(BURST, "count", 1, "size", 1 << 20))).isEqualTo(9003);
        awaitOutput("Playground.burst", "1 MiB");
        assertThat(code(ann.call(ECHO))).isZero();
    }

    @Test
    void whatWasBufferedArrivesWhenTheClientReadsAgainThoughTheGameIsSilent() {
        WireClient ann = loginWithSmallBuffer("ann");
        ann.send(BURST, "count", 1500, "size", 1000);
        PlayerStatus stalled = awaitPlayer("ann", player -> player.bufferedBytes() > 500_000);

        expectPieces(ann, 1500);
        assertThat(awaitPlayer("ann", player -> player.bufferedBytes() == 0).peakBufferedBytes())
                .isGreaterThanOrEqualTo(stalled.bufferedBytes());
    }

    @Test
    void fiveThousandSmallMessagesFromOneEventArriveInOrder() {
        WireClient ann = login("ann");
        ann.send(BURST, "count", 5000, "size", 10);
        expectPieces(ann, 5000);
    }

    @Test
    void aKickedPlayerGetsTheQueuedDataAndThenTheReason() {
        WireClient ann = loginWithSmallBuffer("kicked");
        ann.send(KICK, "count", 1500, "size", 1000);
        awaitOutput("kicked by the game: Out you go.");
        ann.send(0); // Unread input is what makes a careless close lose data.

        expectPieces(ann, 1500);
        JsonNode notice = ann.next();
        assertThat(code(notice)).isEqualTo(9101);
        assertThat(reason(notice)).isEqualTo("Out you go.");
        assertThat(ann.nextText()).isNull();
        login("kicked");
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
