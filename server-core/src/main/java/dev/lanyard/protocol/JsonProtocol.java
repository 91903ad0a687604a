package dev.lanyard.protocol;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.io.UncheckedIOException;

/** JSON objects, each followed by a blank line. */
public final class JsonProtocol implements Protocol {
    static final int DELIMITER = 0x0D0A0D0A;
    static final int DELIMITER_LENGTH = Integer.BYTES;

    private final JsonText text = new JsonText();
    private final Frame heartbeat = frame(Wire.HEARTBEAT, Codes.OK, json -> {});

    @Override
    public FrameSplitter newSplitter() {
        return new JsonSplitter();
    }

    @Override
    public int streamLength(int bodyLength) {
        return bodyLength + DELIMITER_LENGTH;
    }

    @Override
    public void writeToStream(ByteBuf out, int id, ByteBuf source, int index, int length) {
        out.writeBytes(source, index, length).writeInt(DELIMITER);
    }

    @Override
    public Frame heartbeat() {
        return heartbeat;
    }

    @Override
    public Login readLogin(byte[] body) throws MalformedException {
        String name = "";
        String password = "";
        String token = "";
        boolean register = false;
        int direction = 0;
        try (JsonParser json = JsonText.FACTORY.createParser(body)) {
            json.nextToken();
            for (String field; (field = json.nextFieldName()) != null; json.skipChildren()) {
                json.nextToken();
                switch (field) {
                    case "uid" -> name = json.getValueAsString("");
                    case "password" -> password = json.getValueAsString("");
                    case "token" -> token = json.getValueAsString("");
                    case "register" -> register = json.getValueAsBoolean();
                    case "loginOrOut" -> direction = json.getValueAsInt();
                    default -> {}
                }
            }
        } catch (IOException e) {
            // The parser's own words could quote a password.
            throw new MalformedException("The login is not valid JSON.");
        }
        if (direction != 1 && direction != 2) {
            throw new MalformedException("loginOrOut must be 1 to log in or 2 to log out.");
        }
        return new Login(name, password, token, register, direction == 2);
    }

    @Override
    public Frame loginReply(LoginReply reply) {
        return frame(Wire.LOGIN, reply.code(), json -> {
            writeUnlessEmpty(json, "uid", reply.name());
            writeUnlessEmpty(json, "token", reply.token());
            writeUnlessEmpty(json, "reason", reply.reason());
        });
    }

    @Override
    public Frame error(int id, int code, String reason) {
        return frame(id, code, json -> json.writeStringField("reason", reason));
    }

    @Override
    public Frame guestLogin(String name) {
        return frame(Wire.LOGIN, Codes.OK, json -> {
            json.writeStringField("uid", name);
            json.writeNumberField("loginOrOut", 1);
        });
    }

    @Override
    public Verdict readVerdict(int id, byte[] body) throws MalformedException {
        int code = Codes.OK;
        try (JsonParser json = JsonText.FACTORY.createParser(body)) {
            json.nextToken();
            for (String field; (field = json.nextFieldName()) != null; json.skipChildren()) {
                json.nextToken();
                if (field.equals("reason")) {
                    return new Verdict(id, code, json.getValueAsString(""));
                }
                if (field.equals("retCode")) {
                    code = json.getIntValue();
                    if (code == Codes.OK) {
                        break;
                    }
                }
            }
            return new Verdict(id, code, "");
        } catch (IOException e) {
            throw JsonText.explain(e);
        }
    }

    private Frame frame(int id, int code, JsonText.Fields fields) {
        try {
            return text.frame(id, code, fields);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeUnlessEmpty(JsonGenerator json, String field, String value) throws IOException {
        if (!value.isEmpty()) {
            json.writeStringField(field, value);
        }
    }
}
