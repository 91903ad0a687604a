package dev.lanyard.engine.protocol;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;

/** Finds a JSON frame's {@code pid}, reading no more of it than that takes: the game process parses the rest. */
final class JsonIds {
    private static final long USUAL_START =
            Unpooled.copiedBuffer("\0{\"pid\":", US_ASCII).readLong();
    private static final int USUAL_START_LENGTH = 7;
    private static final int MAX_DIGITS = 9;

    private JsonIds() {}

    static void identify(ByteBuf source, int index, int length, FrameSink sink) {
        int id = leadingId(source, index, length);
        if (id < Wire.FIRST_GAME_ID && !Wire.isCall(id)) {
            try (JsonParser json = JsonText.FACTORY.createParser(ByteBufUtil.getBytes(source, index, length))) {
                if (json.nextToken() == null) {
                    sink.blank();
                    return;
                }
                id = find(json);
            } catch (IOException e) {
                sink.unreadable(JsonText.explain(e).reason());
                return;
            } catch (MalformedException e) {
                sink.unreadable(e.reason());
                return;
            }
        }
        sink.frame(id, source, index, length);
    }

    /** The id of a frame that starts as nearly every serialiser starts it, or else -1. */
    private static int leadingId(ByteBuf source, int index, int length) {
        if (length <= Long.BYTES || source.getLong(index) >>> Byte.SIZE != USUAL_START) {
            return -1;
        }
        int start = index + USUAL_START_LENGTH;
        boolean negative = source.getByte(start) == '-';
        start += negative ? 1 : 0;
        int id = 0;
        int end = Math.min(index + length, start + MAX_DIGITS + 1);
        for (int at = start; at < end; at++) {
            byte next = source.getByte(at);
            if (next < '0' || next > '9') {
                return next != ',' && next != '}' ? -1 : negative ? -id : id;
            }
            id = id * 10 + next - '0';
        }
        return -1;
    }

    private static int find(JsonParser json) throws IOException, MalformedException {
        if (!json.isExpectedStartObjectToken()) {
            throw new MalformedException("A frame must be a JSON object.");
        }
        for (String field; (field = json.nextFieldName()) != null; json.skipChildren()) {
            JsonToken value = json.nextToken();
            if (field.equals("pid")) {
                // Engines with one number type, such as Godot's, write 3 as 3.0.
                if (!value.isNumeric() || json.getDoubleValue() != json.getIntValue()) {
                    throw new MalformedException("pid must be a whole number.");
                }
                int id = json.getIntValue();
                // Nothing else will read a heartbeat, so it is checked to its end here.
                while (id == Wire.HEARTBEAT && !json.getParsingContext().inRoot()) {
                    json.nextToken();
                }
                return id;
            }
        }
        throw new MalformedException("The frame has no pid.");
    }
}
