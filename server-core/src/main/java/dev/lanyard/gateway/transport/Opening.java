package dev.lanyard.gateway.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import java.util.List;

/** What a connection's first bytes say that it speaks. */
enum Opening {
    TLS,
    HTTP,
    FRAMES,
    /** More bytes have to come. */
    UNDECIDED;

    private static final byte TLS_HANDSHAKE = 0x16;
    private static final List<String> METHODS =
            List.of("GET ", "HEAD ", "POST ", "PUT ", "DELETE ", "OPTIONS ", "PATCH ");
    private static final int LONGEST_METHOD = 8;

    /** JSON cannot start like the others, and a binary connection's first frame is short, so starts with 0. */
    static Opening of(ByteBuf in) {
        if (in.getByte(in.readerIndex()) == TLS_HANDSHAKE) {
            return TLS;
        }
        String start = in.toString(in.readerIndex(), Math.min(in.readableBytes(), LONGEST_METHOD), US_ASCII);
        if (METHODS.stream().anyMatch(start::startsWith)) {
            return HTTP;
        }
        return METHODS.stream().anyMatch(method -> method.startsWith(start)) ? UNDECIDED : FRAMES;
    }
}
