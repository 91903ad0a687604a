package dev.lanyard.engine.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.api.Pending;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.state.Documents;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link EntryWriter} wrote. */
public final class EntryReader {
    private final ByteBuf in;
    private final List<String> types = new ArrayList<>();
    private Entry.@Nullable Other lastOther;
    private byte[] lastOtherJson = {};

    public EntryReader(byte[] segment) {
        this(ByteBuffer.wrap(segment));
    }

    public EntryReader(ByteBuffer entries) {
        in = Unpooled.wrappedBuffer(entries);
    }

    /** How many bytes have been read. */
    public int offset() {
        return in.readerIndex();
    }

    /** The next entry, or null at the end. */
    public @Nullable Entry next() {
        try {
            while (in.isReadable()) {
                byte kind = in.readByte();
                if (kind == EntryWriter.TYPE) {
                    types.add(new String(bytes(), UTF_8));
                } else if (kind != EntryWriter.NOTHING) {
                    return entry(kind);
                }
            }
            return null;
        } catch (IndexOutOfBoundsException e) {
            throw damaged("an entry is cut short, or has an unknown type");
        } catch (IllegalArgumentException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    /** Reads to the end for the {@link Entry.SaveWas} entries that follow so many events. It parses no other JSON. */
    public List<Entry.SaveWas> savesAfter(long events) {
        List<Entry.SaveWas> saves = new ArrayList<>();
        try {
            for (long seen = 0; in.isReadable(); ) {
                byte kind = in.readByte();
                if (kind == EntryWriter.CHECKPOINT || kind == EntryWriter.OTHER) {
                    in.skipBytes(in.readInt());
                    seen += kind == EntryWriter.OTHER ? 1 : 0;
                } else if (kind == EntryWriter.TYPE) {
                    types.add(new String(bytes(), UTF_8));
                } else if (kind != EntryWriter.NOTHING) {
                    Entry entry = entry(kind);
                    seen += entry instanceof Entry.Cause ? 1 : 0;
                    if (seen >= events && entry instanceof Entry.SaveWas save) {
                        saves.add(save);
                    }
                }
            }
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw damaged("an entry cannot be read");
        }
        return saves;
    }

    private static ProblemException damaged(String why) {
        return new ProblemException("The recording is damaged (" + why + ").", "Ask for the file again.");
    }

    private Entry entry(byte kind) {
        return switch (kind) {
            case EntryWriter.CHECKPOINT -> json(Entry.Checkpoint.class);
            case EntryWriter.TIME -> new Entry.Time(in.readLong(), in.readLong());
            case EntryWriter.REQUEST -> new Entry.Request(0, in.readLong(), in.readInt(), bytes());
            case EntryWriter.CALL -> new Entry.Request(in.readInt(), in.readLong(), in.readInt(), bytes());
            case EntryWriter.DUE -> new Entry.Due();
            case EntryWriter.PUT_OFF -> new Entry.PutOff();
            case EntryWriter.LATE_ANSWER ->
                new Entry.LateAnswer(new Pending(in.readLong(), in.readInt(), in.readInt()));
            case EntryWriter.OTHER -> other();
            case EntryWriter.OUTPUT -> new Entry.Output(players(), type(), in.readInt(), in.readShort(), bytes());
            case EntryWriter.SAVE_WAS -> json(Entry.SaveWas.class);
            case EntryWriter.TAKEN -> new Entry.Taken();
            case EntryWriter.SESSION_OUTPUT -> new Entry.SessionOutput(in.readLong(), new Frame(in.readInt(), bytes()));
            case EntryWriter.FAILURE -> new Entry.Failure(new String(bytes(), UTF_8));
            case EntryWriter.CUT_SHORT -> new Entry.CutShort();
            case EntryWriter.PRIVATE -> new Entry.Private(bytes());
            default -> throw new IllegalArgumentException("unknown entry " + kind);
        };
    }

    /** Nearly all are the same, since every turn of the loop brings clients up to date. */
    private Entry.Other other() {
        byte[] json = bytes();
        if (lastOther == null || !Arrays.equals(json, lastOtherJson)) {
            lastOther = parse(json, Entry.Other.class);
            lastOtherJson = json;
        }
        return lastOther;
    }

    private <T extends Record> T json(Class<T> type) {
        return parse(bytes(), type);
    }

    private static <T extends Record> T parse(byte[] json, Class<T> type) {
        return NullChecks.check(Documents.fromBytes(json, type), type.getSimpleName());
    }

    private long @Nullable [] players() {
        int count = in.readInt();
        return count == EntryWriter.EVERYONE
                ? null
                : LongStream.generate(in::readLong).limit(count).toArray();
    }

    private String type() {
        int index = in.readShort();
        return index == EntryWriter.NO_TYPE ? "" : types.get(index);
    }

    private byte[] bytes() {
        return ByteBufUtil.getBytes(in.readSlice(in.readInt()));
    }
}
