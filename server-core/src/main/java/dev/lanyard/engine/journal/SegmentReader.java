package dev.lanyard.engine.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.api.Pending;
import dev.lanyard.engine.state.Documents;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link SegmentWriter} wrote. */
public final class SegmentReader {
    private final ByteBuf in;
    private final List<String> types = new ArrayList<>();

    public SegmentReader(byte[] segment) {
        in = Unpooled.wrappedBuffer(segment);
    }

    /** The next entry, or null at the end. */
    public @Nullable Entry next() {
        try {
            while (in.isReadable()) {
                byte kind = in.readByte();
                if (kind != SegmentWriter.TYPE) {
                    return entry(kind);
                }
                types.add(new String(bytes(), UTF_8));
            }
            return null;
        } catch (IndexOutOfBoundsException e) {
            throw damaged("an entry is cut short, or has an unknown type");
        } catch (IllegalArgumentException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    private static ProblemException damaged(String why) {
        return new ProblemException("The recording is damaged (" + why + ").", "Ask for the file again.");
    }

    private Entry entry(byte kind) {
        return switch (kind) {
            case SegmentWriter.CHECKPOINT -> json(Entry.Checkpoint.class);
            case SegmentWriter.TIME -> new Entry.Time(in.readLong(), in.readLong());
            case SegmentWriter.REQUEST -> new Entry.Request(0, in.readLong(), in.readInt(), bytes());
            case SegmentWriter.CALL -> new Entry.Request(in.readInt(), in.readLong(), in.readInt(), bytes());
            case SegmentWriter.DUE -> new Entry.Due();
            case SegmentWriter.PUT_OFF -> new Entry.PutOff();
            case SegmentWriter.LATE_ANSWER ->
                new Entry.LateAnswer(new Pending(in.readLong(), in.readInt(), in.readInt()));
            case SegmentWriter.OTHER -> json(Entry.Other.class);
            case SegmentWriter.OUTPUT -> new Entry.Output(players(), type(), in.readInt(), in.readShort(), bytes());
            default -> throw new IllegalArgumentException("unknown entry " + kind);
        };
    }

    private <T extends Record> T json(Class<T> type) {
        return NullChecks.check(Documents.fromBytes(bytes(), type), type.getSimpleName());
    }

    private long @Nullable [] players() {
        int count = in.readInt();
        return count == SegmentWriter.EVERYONE
                ? null
                : LongStream.generate(in::readLong).limit(count).toArray();
    }

    private String type() {
        int index = in.readShort();
        return index == SegmentWriter.NO_TYPE ? "" : types.get(index);
    }

    private byte[] bytes() {
        return ByteBufUtil.getBytes(in.readSlice(in.readInt()));
    }
}
