package dev.lanyard.gateway.transport;

import dev.lanyard.wire.Codes;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;

/** Writes WebSocket headers into a client's buffer, where Netty's encoder would make a write of each message. */
final class WebSocketFrames {
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PONG = 10;

    private static final int FINAL = 0x80;
    private static final int TWO_BYTE_LENGTH = 126;
    private static final int EIGHT_BYTE_LENGTH = 127;
    private static final int MAX_TWO_BYTE_LENGTH = 0xFFFF;

    private WebSocketFrames() {}

    static int headerLength(int payload) {
        return 2 + (payload < TWO_BYTE_LENGTH ? 0 : payload <= MAX_TWO_BYTE_LENGTH ? Short.BYTES : Long.BYTES);
    }

    /** Starts a frame, and returns the buffer into which the caller must now write its payload. */
    static ByteBuf begin(WriteBuffer output, int opcode, int payload) {
        ByteBuf out = output.append(headerLength(payload) + payload).writeByte(FINAL | opcode);
        if (payload < TWO_BYTE_LENGTH) {
            return out.writeByte(payload);
        }
        return payload <= MAX_TWO_BYTE_LENGTH
                ? out.writeByte(TWO_BYTE_LENGTH).writeShort(payload)
                : out.writeByte(EIGHT_BYTE_LENGTH).writeLong(payload);
    }

    /** The status with which a WebSocket closes after a notice with this code. */
    static int closeStatus(int code) {
        WebSocketCloseStatus status = switch (code) {
            case Codes.OK -> WebSocketCloseStatus.NORMAL_CLOSURE;
            case Codes.SHUTTING_DOWN -> WebSocketCloseStatus.ENDPOINT_UNAVAILABLE;
            case Codes.MALFORMED -> WebSocketCloseStatus.PROTOCOL_ERROR;
            default -> WebSocketCloseStatus.POLICY_VIOLATION;
        };
        return status.code();
    }
}
