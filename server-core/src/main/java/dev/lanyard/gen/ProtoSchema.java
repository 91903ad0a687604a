package dev.lanyard.gen;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.DescriptorProtos.MessageOptions;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.ExtensionRegistry;
import com.google.protobuf.GeneratedMessage;
import com.google.protobuf.Internal;
import dev.lanyard.codec.GameMessages;
import dev.lanyard.codec.MessageHash;
import dev.lanyard.proto.LanyardProto;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
        Set<FileDescriptor> files = new LinkedHashSet<>();
        classes.stream()
                .map(type -> Internal.getDefaultInstance(type.asSubclass(GeneratedMessage.class)))
                .forEach(
                        message -> addWithImports(message.getDescriptorForType().getFile(), files));
        return new ProtoSchema(FileDescriptorSet.newBuilder()
                .addAllFile(files.stream().map(FileDescriptor::toProto).toList())
                .build());
    }

    /** Whether the game wrote this file, and not Google or Lanyard. */
    static boolean isOwn(FileDescriptorProto file) {
        return !file.getName().startsWith("google/protobuf/") && !file.getName().equals(LANYARD);
    }

    /** By which the server knows whether a client has these messages. */
    String hash() {
        return MessageHash.ofProtos(described.getFileList());
    }

    List<Entry> messages() throws IOException {
        List<Entry> found = new ArrayList<>();
        for (FileDescriptorProto file : described.getFileList()) {
            if (isOwn(file)) {
                collect(file, List.of(), file.getMessageTypeList(), found);
            }
        }
        return found;
    }

    private static void collect(
            FileDescriptorProto file, List<String> outer, List<DescriptorProto> messages, List<Entry> found)
            throws IOException {
        ExtensionRegistry extensions = ExtensionRegistry.newInstance();
        extensions.add(LanyardProto.id);
        for (DescriptorProto message : messages) {
            List<String> path =
                    Stream.concat(outer.stream(), Stream.of(message.getName())).toList();
            MessageOptions options =
                    MessageOptions.parseFrom(message.getOptions().toByteString(), extensions);
            if (options.hasExtension(LanyardProto.id)) {
                Entry entry = new Entry(file, path, options.getExtension(LanyardProto.id));
                GameMessages.checkId(entry.id(), entry.fullName());
                found.add(entry);
            }
            collect(file, path, message.getNestedTypeList(), found);
        }
    }

    private static void addWithImports(FileDescriptor file, Set<FileDescriptor> files) {
        if (!files.contains(file)) {
            file.getDependencies().forEach(imported -> addWithImports(imported, files));
            files.add(file);
        }
    }
}
