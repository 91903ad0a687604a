package dev.lanyard.engine.protocol;

import static dev.lanyard.engine.protocol.JsonProtocol.DELIMITER;
import static dev.lanyard.engine.protocol.JsonProtocol.DELIMITER_LENGTH;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;

/** Splits a stream at blank lines, looking at each byte once however slowly they come. */
final class JsonSplitter implements FrameSplitter {
    /** How many of the unread bytes are known not to end a frame. */
    private int scanned;

    @Override
    public boolean next(ByteBuf in, FrameSink sink) throws MalformedException {
        int start = in.readerIndex();
        int maxBytes = sink.maxBodyBytes();
        int limit = Math.min(in.writerIndex(), start + maxBytes + DELIMITER_LENGTH);
        int from = start + Math.max(scanned, DELIMITER_LENGTH - 1);
        for (int feed; from < limit && (feed = in.indexOf(from, limit, (byte) '\n')) >= 0; from = feed + 1) {
            int end = feed + 1 - DELIMITER_LENGTH;
            if (in.getInt(end) == DELIMITER) {
                scanned = 0;
                in.readerIndex(feed + 1);
                JsonIds.identify(in, start, end - start, sink);
                return true;
            }
        }
        scanned = limit - start;
        if (scanned > maxBytes && !endsInPartOfDelimiter(in, start + maxBytes, limit)) {
            throw MalformedException.over(maxBytes);
        }
        return false;
    }

    private static boolean endsInPartOfDelimiter(ByteBuf in, int from, int to) {
        return "\r\n\r\n".startsWith(in.toString(from, to - from, US_ASCII));
    }
}
