package dev.lanyard.game.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.JsonText;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rewrites JSON on its way between players and the game, so that neither can say what is not theirs to say. */
final class Frames {
    private static final String KICK = "__KICK__";
    private static final ObjectMapper JSON = new ObjectMapper();

    private Frames() {}

    /**
     * What the game has published.
     *
     * @param frame null to disconnect those users
     * @param code the frame's {@code retCode}
     */
    record Response(List<String> users, @Nullable Frame frame, int code) {}

    /** A client's frame with the id that the gateway read, and its session's name. */
    static byte[] request(int id, String name, byte[] body) throws MalformedException {
        // Some parsers take the last of two keys, and some ignore case.
        Set<String> own = id == Wire.LOGIN ? Set.of("pid", "uid", "loginorout") : Set.of("pid", "uid");
        return rewrite(
                body,
                json -> writeStart(json, id, name, 1),
                (field, value) -> !own.contains(field.toLowerCase(Locale.ROOT)));
    }

    static byte[] login(String name, boolean in) {
        try {
            return rewrite(
                    "{}".getBytes(UTF_8),
                    json -> writeStart(json, Wire.LOGIN, name, in ? 1 : 2),
                    (field, value) -> true);
        } catch (MalformedException e) {
            throw new AssertionError(e);
        }
    }

    private static void writeStart(JsonGenerator json, int id, String name, int loginOrOut) throws IOException {
        json.writeNumberField("pid", id);
        json.writeStringField("uid", name);
        if (id == Wire.LOGIN) {
            json.writeNumberField("loginOrOut", loginOrOut);
        }
    }

    static Response response(byte[] message) throws MalformedException {
        JsonNode response;
        try {
            response = JSON.readTree(message);
        } catch (IOException e) {
            throw new MalformedException("It is not JSON.");
        }
        if (!response.path("user_list").isArray()
                || !response.path("response_data").isTextual()) {
            throw new MalformedException("It needs a list user_list and a string response_data.");
        }
        List<String> users = new ArrayList<>();
        response.get("user_list").forEach(user -> users.add(user.asText()));
        String data = response.get("response_data").textValue();
        if (data.equals(KICK)) {
            return new Response(users, null, Codes.OK);
        }
        Map<String, Integer> numbers = new HashMap<>();
        // Written again, it is in ASCII and has no line breaks that would pass for the end of a frame.
        byte[] body = rewrite(data.getBytes(UTF_8), json -> {}, (field, value) -> {
            if (field.equals("pid") || field.equals("retCode")) {
                numbers.put(field, value.getValueAsInt());
            }
            return true;
        });
        if (body.length > Wire.MAX_MESSAGE_BYTES) {
            throw MalformedException.tooLarge();
        }
        return new Response(
                users, new Frame(numbers.getOrDefault("pid", 0), body), numbers.getOrDefault("retCode", Codes.OK));
    }

    private interface Filter {
        boolean keeps(String field, JsonParser value) throws IOException;
    }

    private static byte[] rewrite(byte[] object, JsonText.Fields start, Filter filter) throws MalformedException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(object.length);
        try (JsonParser in = JsonText.FACTORY.createParser(object);
                JsonGenerator out = JsonText.FACTORY.createGenerator(bytes)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw new MalformedException("A frame must be a JSON object.");
            }
            out.writeStartObject();
            start.write(out);
            for (String field; (field = in.nextFieldName()) != null; ) {
                in.nextToken();
                if (filter.keeps(field, in)) {
                    out.writeFieldName(field);
                    copyValue(in, out);
                } else {
                    in.skipChildren();
                }
            }
            out.writeEndObject();
        } catch (IOException e) {
            throw JsonText.explain(e);
        }
        return bytes.toByteArray();
    }

    /** Numbers stay as they were written. A bare NaN, which most parsers refuse, becomes a string. */
    private static void copyValue(JsonParser in, JsonGenerator out) throws IOException {
        int depth = 0;
        do {
            JsonToken token = in.currentToken();
            if (token.isNumeric() && !in.isNaN()) {
                out.writeNumber(in.getText());
            } else {
                out.copyCurrentEvent(in);
            }
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        } while (depth > 0 && in.nextToken() != null);
    }
}
