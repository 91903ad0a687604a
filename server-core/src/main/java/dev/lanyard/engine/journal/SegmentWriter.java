package dev.lanyard.engine.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lanyard.api.Pending;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.engine.world.World;
import dev.lanyard.wire.Codes;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Appends entries to a buffer that is used again and again. It belongs to the main loop, and costs it one copy. */
public final class SegmentWriter {
    static final byte CHECKPOINT = 1;
    static final byte TIME = 2;
    static final byte REQUEST = 3;
    static final byte DUE = 4;
    static final byte OTHER = 5;
    static final byte TYPE = 6;
    static final byte OUTPUT = 7;
    static final byte CALL = 8;
    static final byte PUT_OFF = 9;
    static final byte LATE_ANSWER = 10;
    static final int EVERYONE = -1;
    static final int NO_TYPE = -1;

    private final PagedBuffer out = new PagedBuffer();

    private final Map<Class<?>, Integer> types = new HashMap<>();
    private long time;
    private int checkpointEnd;

    /** Where the latest event begins. */
    private int eventStart;

    /** Where a copy ends, once an event has been cut off. */
    private int end = Integer.MAX_VALUE;

    /** Null while this is empty. */
    private @Nullable Snapshot checkpoint;

    /**
     * Starts afresh from the world as it is now.
     *
     * @param notes as for {@link Snapshot#of}
     * @throws IllegalArgumentException if its state cannot be written
     */
    public void begin(World world, Consumer<Written> notes) {
        clear();
        checkpoint = Snapshot.of(world, Purpose.CHECKPOINT, notes);
        time = -1;
        at(world.now());
        checkpointEnd = size();
    }

    public void clear() {
        out.clear();
        types.clear();
        checkpointEnd = 0;
        checkpoint = null;
        end = Integer.MAX_VALUE;
    }

    /** Ends the segment before the latest event, whose output will not all be in it. */
    public void cutOffEvent() {
        end = eventStart;
    }

    /** {@code call} is 0 if the request was not one. */
    public void request(long now, long player, int call, int id, byte[] bytes, int offset, int length) {
        (call == 0 ? at(now).writeByte(REQUEST) : at(now).writeByte(CALL).writeInt(call))
                .writeLong(player)
                .writeInt(id);
        out.write(bytes, offset, length);
    }

    public void putOff() {
        out.header().writeByte(PUT_OFF);
    }

    public void lateAnswer(Pending request) {
        out.header()
                .writeByte(LATE_ANSWER)
                .writeLong(request.player())
                .writeInt(request.id())
                .writeInt(request.call());
    }

    public void due(long now) {
        at(now).writeByte(DUE);
    }

    public void other(long now, Event event) {
        byte[] json = Documents.toBytes(new Entry.Other(event));
        at(now);
        write(OTHER, json);
    }

    /** A message; {@code players} is null for everyone. */
    public void message(long @Nullable [] players, Class<?> type, Frame frame) {
        Integer index = types.get(type);
        if (index == null) {
            index = types.size();
            types.put(type, index);
            write(TYPE, type.getName().getBytes(UTF_8));
        }
        output(players, index, frame.id(), Codes.OK, frame.body());
    }

    /** An error reply, or a kick. */
    public void error(long player, int id, int code, String reason) {
        output(new long[] {player}, NO_TYPE, id, code, reason.getBytes(UTF_8));
    }

    private void output(long @Nullable [] players, int type, int id, int code, byte[] body) {
        out.header().writeByte(OUTPUT).writeInt(players == null ? EVERYONE : players.length);
        for (int i = 0; players != null && i < players.length; i++) {
            out.header().writeLong(players[i]);
        }
        out.header().writeShort(type).writeInt(id).writeShort(code);
        out.write(body, 0, body.length);
    }

    private ByteBuf at(long now) {
        if (now != time) {
            time = now;
            out.header().writeByte(TIME).writeLong(now).writeLong(System.currentTimeMillis());
        }
        eventStart = size();
        return out.header();
    }

    private void write(byte kind, byte[] bytes) {
        out.header().writeByte(kind);
        out.write(bytes, 0, bytes.length);
    }

    public int size() {
        return out.size();
    }

    /** The bytes since the checkpoint. */
    public int recorded() {
        return size() - checkpointEnd;
    }

    public Segment copy() {
        byte[] entries = out.copy();
        return new Segment(requireNonNull(checkpoint), end < entries.length ? Arrays.copyOf(entries, end) : entries);
    }
}
