package dev.lanyard.engine.views;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.JsonText;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Views as JSON. A patch has the shape of the view, with only what has changed in it. */
public final class JsonViews implements ViewCodec {
    private final BaselineBuilder cameras = new BaselineBuilder();
    private final JsonText text;
    private final SerializerProvider serializers;

    /** Scalars and keys are written by the serialisers of the game's messages, so that they are spelled alike. */
    public JsonViews(JsonText text, SerializerProvider serializers) {
        this.text = text;
        this.serializers = serializers;
    }

    @Override
    public ViewBaseline take(Object message, @Nullable ViewBaseline earlier) {
        try {
            return (ValueNode) cameras.of(message.getClass()).take(message, earlier);
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException(message.getClass().getSimpleName()
                    + " holds an object that contains itself, which a view cannot. Refer back by an id.");
        }
    }

    @Override
    public Frame whole(int view, ViewBaseline baseline) {
        return update(view, json -> {
            json.writeFieldName("whole");
            write(baseline, json);
        });
    }

    @Override
    public @Nullable Frame patch(int view, ViewBaseline before, ViewBaseline after) {
        if (Objects.equals(before, after)) {
            return null;
        }
        return update(view, json -> {
            json.writeFieldName("patch");
            writePatch((ValueNode) before, (ValueNode) after, json);
        });
    }

    @Override
    public Frame part(int view, int index, int count, byte[] piece) {
        return update(view, json -> {
            json.writeNumberField("index", index);
            json.writeNumberField("count", count);
            json.writeStringField("part", new String(piece, US_ASCII));
        });
    }

    @Override
    public Frame gone(int view) {
        return update(view, json -> {});
    }

    @Override
    public int viewIn(byte[] update) {
        // The id comes before the content, which is never read.
        try (JsonParser json = JsonText.FACTORY.createParser(update)) {
            json.nextToken();
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                int value = json.nextIntValue(0);
                if (field.equals("view")) {
                    return value;
                }
            }
            return 0;
        } catch (IOException fromDamagedRecording) {
            return 0;
        }
    }

    @Override
    public byte[] body(ViewBaseline baseline) {
        return frame(json -> writeFields((ValueNode) baseline, json)).body();
    }

    private Frame update(int view, JsonText.Fields content) {
        return frame(json -> {
            json.writeNumberField("view", view);
            content.write(json);
        });
    }

    private Frame frame(JsonText.Fields fields) {
        try {
            return text.frame(Wire.VIEW, Codes.OK, fields);
        } catch (IOException e) {
            throw new IllegalArgumentException("The view cannot be written as JSON: " + e.getMessage(), e);
        }
    }

    private void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (!(value instanceof ValueNode node)) {
            serializers.defaultSerializeValue(value, json);
        } else if (node.kind == ValueNode.Kind.LIST) {
            json.writeStartArray();
            for (Object item : node.values) {
                write(item, json);
            }
            json.writeEndArray();
        } else {
            json.writeStartObject();
            writeFields(node, json);
            json.writeEndObject();
        }
    }

    private void writeFields(ValueNode node, JsonGenerator json) throws IOException {
        for (int i = 0; i < node.keys.length; i++) {
            writeKey(node.keys[i], json);
            write(node.values[i], json);
        }
    }

    private void writeKey(Object key, JsonGenerator json) throws IOException {
        if (key instanceof String name) {
            json.writeFieldName(name);
        } else {
            serializers.findKeySerializer(key.getClass(), null).serialize(key, json, serializers);
        }
    }

    private void writePatch(ValueNode before, ValueNode after, JsonGenerator json) throws IOException {
        json.writeStartObject();
        if (after.kind == ValueNode.Kind.LIST) {
            patchItems(before, after, json);
        } else {
            patchFields(before, after, json);
        }
        json.writeEndObject();
    }

    private void patchFields(ValueNode before, ValueNode after, JsonGenerator json) throws IOException {
        boolean sameKeys = before.keys == after.keys;
        BitSet kept = new BitSet();
        int guess = 0;
        for (int i = 0; i < after.keys.length; i++) {
            int at = sameKeys ? i : before.indexOf(after.keys[i], guess);
            if (at < 0 || !Objects.equals(before.values[at], after.values[i])) {
                writeKey(after.keys[i], json);
                writeChange(at < 0 ? null : before.values[at], after.values[i], json);
            }
            if (at >= 0 && !sameKeys) {
                kept.set(at);
                guess = at + 1;
            }
        }
        for (int at = kept.nextClearBit(0); !sameKeys && at < before.keys.length; at = kept.nextClearBit(at + 1)) {
            writeKey(before.keys[at], json);
            json.writeStartArray();
            json.writeEndArray();
        }
    }

    private void patchItems(ValueNode before, ValueNode after, JsonGenerator json) throws IOException {
        ListDiff alignment = ListDiff.of(identities(before), identities(after));
        if (!alignment.splices.isEmpty()) {
            json.writeArrayFieldStart("@splice");
            for (ListDiff.Splice splice : alignment.splices) {
                json.writeStartArray();
                json.writeNumber(splice.index());
                json.writeNumber(splice.removed());
                for (int i = 0; i < splice.inserted(); i++) {
                    write(after.values[splice.index() + i], json);
                }
                json.writeEndArray();
            }
            json.writeEndArray();
        }
        for (int i = 0; i < after.values.length; i++) {
            int origin = alignment.origins[i];
            if (origin >= 0 && !Objects.equals(before.values[origin], after.values[i])) {
                json.writeFieldId(i);
                writeChange(before.values[origin], after.values[i], json);
            }
        }
    }

    private static List<?> identities(ValueNode list) {
        @Nullable Object[] identities = new Object[list.values.length];
        Arrays.setAll(identities, index -> ValueNode.identityOf(list.values[index]));
        return Arrays.asList(identities);
    }

    private void writeChange(@Nullable Object before, @Nullable Object after, JsonGenerator json) throws IOException {
        if (!(after instanceof ValueNode node)) {
            write(after, json);
        } else if (before instanceof ValueNode old && old.isShapedLike(node)) {
            writePatch(old, node, json);
        } else {
            json.writeStartArray();
            write(node, json);
            json.writeEndArray();
        }
    }
}
