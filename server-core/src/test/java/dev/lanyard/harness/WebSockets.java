package dev.lanyard.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A client's side of WebSocket, byte by byte, so that tests can split and spoil it. */
public final class WebSockets {
    public static final int CONTINUATION = 0;
    public static final int TEXT = 1;
    public static final int BINARY = 2;
    public static final int CLOSE = 8;
    public static final int PING = 9;
    public static final int PONG = 10;
    public static final int FINAL = 0x80;

    /** With the key of the example in RFC 6455. */
    public static final String REQUEST = Http.request(
            "GET",
            "/any/path",
            "Upgrade: websocket",
            "Connection: keep-alive, Upgrade",
            "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==",
            "Sec-WebSocket-Version: 13");

    static final String PROOF = "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=";

    private static final byte[] MASK = {0x12, 0x34, 0x56, 0x78};

    private WebSockets() {}

    /** A frame from the server. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Received(int opcode, byte[] payload) {}

    /** A masked frame whose first byte is an opcode, with or without {@link #FINAL}. */
    public static byte[] frame(int first, byte[] payload) {
        ByteBuffer out = ByteBuffer.allocate(14 + payload.length).put((byte) first);
        if (payload.length < 126) {
            out.put((byte) (0x80 | payload.length));
        } else if (payload.length <= 0xFFFF) {
            out.put((byte) (0x80 | 126)).putShort((short) payload.length);
        } else {
            out.put((byte) (0x80 | 127)).putLong(payload.length);
        }
        out.put(MASK);
        for (int i = 0; i < payload.length; i++) {
            out.put((byte) (payload[i] ^ MASK[i % MASK.length]));
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    static Received read(DataInputStream in) throws IOException {
        int first = in.readUnsignedByte();
        int length = in.readUnsignedByte();
        assertThat(first & 0xF0).as("the flags of a frame from the server").isEqualTo(FINAL);
        byte[] payload =
                new byte[length == 126 ? in.readUnsignedShort() : length == 127 ? (int) in.readLong() : length];
        in.readFully(payload);
        return new Received(first & 0x0F, payload);
    }
}
