package dev.lanyard.engine.views;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Takes apart a message that protobuf itself has encoded. A record is one tag with its value. */
final class WireRecords {
    private WireRecords() {}

    static SortedMap<Integer, List<ByteString>> byField(ByteString message) {
        SortedMap<Integer, List<ByteString>> fields = new TreeMap<>();
        walk(message, (field, start, end) -> {
            fields.computeIfAbsent(field, unused -> new ArrayList<>()).add(message.substring(start, end));
            return false;
        });
        return fields;
    }

    /** The message in a record. */
    static ByteString content(ByteString record) {
        try {
            CodedInputStream in = record.newCodedInput();
            in.readTag();
            in.readRawVarint32();
            return record.substring(in.getTotalBytesRead());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first record of the message in a record, which for a map's entry is its key. */
    static ByteString firstIn(ByteString record) {
        return walk(content(record), (field, start, end) -> true);
    }

    /** The record of this field of the message in a record; empty if it has its default value. */
    static ByteString fieldIn(ByteString record, int number) {
        return walk(content(record), (field, start, end) -> field == number);
    }

    private interface Visitor {
        boolean isWanted(int field, int start, int end);
    }

    /** Returns the first record that is wanted, or an empty one. */
    private static ByteString walk(ByteString message, Visitor visitor) {
        try {
            CodedInputStream in = message.newCodedInput();
            for (int start = 0, tag; (tag = in.readTag()) != 0; start = in.getTotalBytesRead()) {
                in.skipField(tag);
                if (visitor.isWanted(WireFormat.getTagFieldNumber(tag), start, in.getTotalBytesRead())) {
                    return message.substring(start, in.getTotalBytesRead());
                }
            }
            return ByteString.EMPTY;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
