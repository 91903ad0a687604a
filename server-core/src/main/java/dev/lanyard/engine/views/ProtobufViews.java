package dev.lanyard.engine.views;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.WireFormat;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.proto.ViewChange;
import dev.lanyard.proto.ViewUpdate;
import dev.lanyard.wire.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Views as protobuf. A patch edits the encoded message, so a client applies it without knowing the schema. */
public final class ProtobufViews implements ViewCodec {
    private record Encoded(Descriptor type, ByteString bytes) implements ViewBaseline {}

    @Override
    public ViewBaseline take(Object message, @Nullable ViewBaseline earlier) {
        Message view = (Message) message;
        return new Encoded(view.getDescriptorForType(), view.toByteString());
    }

    @Override
    public Frame whole(int view, ViewBaseline baseline) {
        return frame(ViewUpdate.newBuilder().setView(view).setWhole(((Encoded) baseline).bytes()));
    }

    @Override
    public @Nullable Frame patch(int view, ViewBaseline before, ViewBaseline after) {
        Encoded now = (Encoded) after;
        List<ViewChange> changes = changes(now.type(), ((Encoded) before).bytes(), now.bytes());
        return changes.isEmpty()
                ? null
                : frame(ViewUpdate.newBuilder().setView(view).addAllPatch(changes));
    }

    @Override
    public Frame part(int view, int index, int count, byte[] piece) {
        return frame(ViewUpdate.newBuilder()
                .setView(view)
                .setIndex(index)
                .setCount(count)
                .setPart(ByteString.copyFrom(piece)));
    }

    @Override
    public Frame gone(int view) {
        return frame(ViewUpdate.newBuilder().setView(view));
    }

    @Override
    public int viewIn(byte[] update) {
        // Fields are written in the order of their numbers, so the content is never read.
        try {
            CodedInputStream in = CodedInputStream.newInstance(update);
            return WireFormat.getTagFieldNumber(in.readTag()) == ViewUpdate.VIEW_FIELD_NUMBER ? in.readInt32() : 0;
        } catch (IOException fromDamagedRecording) {
            return 0;
        }
    }

    @Override
    public byte[] body(ViewBaseline baseline) {
        return ((Encoded) baseline).bytes().toByteArray();
    }

    private static Frame frame(ViewUpdate.Builder update) {
        return new Frame(Wire.VIEW, update.build().toByteArray());
    }

    private static List<ViewChange> changes(Descriptor type, ByteString before, ByteString after) {
        List<ViewChange> changes = new ArrayList<>();
        if (before.equals(after)) {
            return changes;
        }
        SortedMap<Integer, List<ByteString>> oldFields = WireRecords.byField(before);
        SortedMap<Integer, List<ByteString>> newFields = WireRecords.byField(after);
        for (int number : oldFields.keySet()) {
            if (!newFields.containsKey(number)) {
                changes.add(change(number).setKind(ViewChange.Kind.REMOVE).build());
            }
        }
        newFields.forEach((number, now) -> {
            List<ByteString> old = oldFields.getOrDefault(number, List.of());
            FieldDescriptor field = type.findFieldByNumber(number);
            if (old.isEmpty() || field == null) {
                if (!old.equals(now)) {
                    changes.add(
                            change(number).setValue(ByteString.copyFrom(now)).build());
                }
            } else if (field.isMapField()) {
                patchMap(field, old, now, changes);
            } else if (field.isRepeated() && !field.isPacked()) {
                patchList(field, old, now, changes);
            } else {
                replace(field, () -> change(number), old.get(0), now.get(0), changes);
            }
        });
        return changes;
    }

    private static void patchMap(
            FieldDescriptor field, List<ByteString> old, List<ByteString> now, List<ViewChange> changes) {
        // Entries mostly keep their order, and those that have stayed where they were need no looking up.
        Map<ByteString, ByteString> missing = new LinkedHashMap<>();
        List<ByteString> different = new ArrayList<>();
        for (int i = 0; i < Math.max(old.size(), now.size()); i++) {
            if (i >= old.size() || i >= now.size() || !old.get(i).equals(now.get(i))) {
                if (i < old.size()) {
                    missing.put(WireRecords.firstIn(old.get(i)), old.get(i));
                }
                if (i < now.size()) {
                    different.add(now.get(i));
                }
            }
        }
        for (ByteString entry : different) {
            ByteString key = WireRecords.firstIn(entry);
            ByteString before = missing.remove(key);
            if (before == null) {
                changes.add(
                        change(field.getNumber()).setKey(key).setValue(entry).build());
            } else {
                replace(field, () -> change(field.getNumber()).setKey(key), before, entry, changes);
            }
        }
        missing.keySet()
                .forEach(key -> changes.add(change(field.getNumber())
                        .setKey(key)
                        .setKind(ViewChange.Kind.REMOVE)
                        .build()));
    }

    private static void patchList(
            FieldDescriptor field, List<ByteString> old, List<ByteString> now, List<ViewChange> changes) {
        ListDiff alignment = ListDiff.of(identities(field, old), identities(field, now));
        for (ListDiff.Splice splice : alignment.splices) {
            int index = splice.index();
            if (splice.removed() > 0) {
                changes.add(change(field.getNumber())
                        .setKind(ViewChange.Kind.REMOVE)
                        .setIndex(index)
                        .setCount(splice.removed())
                        .build());
            }
            if (splice.inserted() > 0) {
                changes.add(change(field.getNumber())
                        .setKind(ViewChange.Kind.INSERT)
                        .setIndex(index)
                        .setValue(ByteString.copyFrom(now.subList(index, index + splice.inserted())))
                        .build());
            }
        }
        for (int i = 0; i < now.size(); i++) {
            int index = i;
            if (alignment.origins[i] >= 0) {
                replace(
                        field,
                        () -> change(field.getNumber()).setIndex(index),
                        old.get(alignment.origins[i]),
                        now.get(i),
                        changes);
            }
        }
    }

    private static List<ByteString> identities(FieldDescriptor field, List<ByteString> records) {
        FieldDescriptor id = isMessage(field) ? field.getMessageType().findFieldByName("id") : null;
        return id == null
                ? records
                : records.stream()
                        .map(item -> WireRecords.fieldIn(item, id.getNumber()))
                        .toList();
    }

    /** Adds what turns one record into the other: an edit inside it or a new record, whichever is shorter. */
    private static void replace(
            FieldDescriptor field,
            Supplier<ViewChange.Builder> address,
            ByteString before,
            ByteString after,
            List<ViewChange> changes) {
        if (before.equals(after)) {
            return;
        }
        ViewChange change = address.get().setValue(after).build();
        if (isMessage(field)) {
            List<ViewChange> inner =
                    changes(field.getMessageType(), WireRecords.content(before), WireRecords.content(after));
            if (inner.isEmpty()) {
                return;
            }
            ViewChange edit = address.get()
                    .setKind(ViewChange.Kind.EDIT)
                    .addAllChanges(inner)
                    .build();
            change = edit.getSerializedSize() < change.getSerializedSize() ? edit : change;
        }
        changes.add(change);
    }

    private static boolean isMessage(FieldDescriptor field) {
        return field.getType() == FieldDescriptor.Type.MESSAGE;
    }

    private static ViewChange.Builder change(int field) {
        return ViewChange.newBuilder().setField(field);
    }
}
