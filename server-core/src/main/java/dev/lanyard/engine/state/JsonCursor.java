package dev.lanyard.engine.state;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A place in stored JSON. It notes where each numbered object begins, also those that are passed over. */
final class JsonCursor implements Closeable {
    /**
     * The {@link Markers} that an object starts with.
     *
     * @param size -1 if there is none
     * @param wrapsItems whether the cursor is now at a wrapped list; otherwise it is at the first ordinary key, or the end
     */
    record Head(
            int id,
            int ref,
            @Nullable String type,
            @Nullable String container,
            @Nullable String order,
            int size,
            boolean wrapsItems) {
        static final Head NONE = new Head(0, 0, null, null, null, -1, false);
    }

    /** Where a numbered object's JSON begins. */
    record Start(String text, int offset) {}

    final JsonParser in;
    private final Start start;
    private final boolean hasMarkers;
    private final Map<Integer, Start> starts;

    JsonCursor(Start start, boolean hasMarkers, Map<Integer, Start> starts) throws IOException {
        this.start = start;
        this.hasMarkers = hasMarkers;
        this.starts = starts;
        Reader text = new StringReader(start.text());
        IOUtils.skipFully(text, start.offset());
        in = Json.FACTORY.createParser(text);
        if (in.nextToken() == null) {
            throw new JsonParseException(in, "It is empty");
        }
    }

    /** Reads on from the start of an object. A map from before markers may have any key. */
    Head head(boolean isMap) throws IOException {
        String key = in.nextFieldName();
        if (key == null || !key.startsWith("@") || (isMap && !hasMarkers)) {
            return Head.NONE;
        }
        int id = 0;
        int ref = 0;
        int size = -1;
        String type = null;
        String container = null;
        String order = null;
        for (; key != null && (hasMarkers || key.equals(Markers.TYPE)); key = in.nextFieldName()) {
            switch (key) {
                case Markers.ID -> id = noteId();
                case Markers.REF -> ref = in.nextIntValue(-1);
                case Markers.SIZE ->
                    size = Math.min(in.nextIntValue(-1), start.text().length());
                case Markers.TYPE -> type = in.nextTextValue();
                case Markers.AS -> container = in.nextTextValue();
                case Markers.ORDER -> order = in.nextTextValue();
                default -> {
                    boolean wraps = key.equals(Markers.ITEMS) && in.nextToken() != null;
                    return new Head(id, ref, type, container, order, size, wraps);
                }
            }
        }
        return new Head(id, ref, type, container, order, size, false);
    }

    private int noteId() throws IOException {
        int brace = start.text().lastIndexOf('{', offset(in.currentTokenLocation()));
        int id = in.nextIntValue(0);
        starts.putIfAbsent(id, new Start(start.text(), Math.max(0, brace)));
        return id;
    }

    /** How many objects and arrays are open, counting one that the cursor is at the start of. */
    int depth() {
        return in.getParsingContext().getNestingDepth();
    }

    /** Goes on to the end of what was opened at this depth. */
    void leave(int depth) throws IOException {
        while (depth() >= depth) {
            if (hasMarkers
                    && in.currentToken() == JsonToken.FIELD_NAME
                    && in.currentName().equals(Markers.ID)) {
                noteId();
            }
            in.nextToken();
        }
    }

    /** Passes over the value that the cursor is at, and returns its beginning for people to read. */
    String skip() throws IOException {
        int from = offset(in.currentTokenLocation());
        if (!in.currentToken().isStructStart()) {
            return show();
        }
        leave(depth());
        int to = offset(in.currentTokenLocation()) + 1;
        return StatePath.clip(start.text().substring(from, Math.min(to, from + 100)));
    }

    /** The scalar that the cursor is at. */
    String show() throws IOException {
        String text = StatePath.clip(in.getText());
        return in.currentToken() == JsonToken.VALUE_STRING ? "\"" + text + "\"" : text;
    }

    private int offset(JsonLocation location) {
        return start.offset() + (int) location.getCharOffset();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
