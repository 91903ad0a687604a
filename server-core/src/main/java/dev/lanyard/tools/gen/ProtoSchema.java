package dev.lanyard.tools.gen;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import dev.lanyard.engine.codec.GameMessages;
import dev.lanyard.engine.codec.MessageHash;
import dev.lanyard.engine.codec.ProtoFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A protobuf game's .proto files and all that they import, each after its imports. */
record ProtoSchema(FileDescriptorSet described) {
    static final String LANYARD = "lanyard.proto";

    /**
     * A message that has an id.
     *
     * @param path its name, after those of the messages that it is nested in
     */
    record Entry(FileDescriptorProto file, List<String> path, int id) {
        String fullName() {
            return (file.getPackage().isEmpty() ? "" : file.getPackage() + ".") + String.join(".", path);
        }
    }

    /** From protoc's Java classes, which carry their files without the comments. */
    static ProtoSchema of(List<Class<?>> classes) {
        return new ProtoSchema(FileDescriptorSet.newBuilder()
                .addAllFile(ProtoFacts.filesOf(classes))
                .build());
    }

    /** Whether the game wrote this file, and not Google or Lanyard. */
    static boolean isOwn(FileDescriptorProto file) {
        return !file.getName().startsWith("google/protobuf/") && !file.getName().equals(LANYARD);
    }

    /** Tells the server whether a client has these messages. */
    String hash() {
        return MessageHash.ofProtos(described.getFileList());
    }

    List<Entry> messages() {
        List<Entry> found = new ArrayList<>();
        for (FileDescriptorProto file : described.getFileList()) {
            if (isOwn(file)) {
                collect(file, List.of(), file.getMessageTypeList(), found);
            }
        }
        return found;
    }

    private static void collect(
            FileDescriptorProto file, List<String> outer, List<DescriptorProto> messages, List<Entry> found) {
        for (DescriptorProto message : messages) {
            List<String> path =
                    Stream.concat(outer.stream(), Stream.of(message.getName())).toList();
            ProtoFacts.idOf(message).ifPresent(id -> {
                Entry entry = new Entry(file, path, id);
                GameMessages.checkId(id, entry.fullName());
                found.add(entry);
            });
            collect(file, path, message.getNestedTypeList(), found);
        }
    }
}
