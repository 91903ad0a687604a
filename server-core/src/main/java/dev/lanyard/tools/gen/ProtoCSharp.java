package dev.lanyard.tools.gen;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.storage.project.Protoc;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A protobuf game's C#: protoc's own, and a serialiser that joins it to the client with the ids. */
final class ProtoCSharp {
    private ProtoCSharp() {}

    /** The texts by their files' names. An empty namespace leaves a file the one that it names itself. */
    static Map<String, String> of(ProtoSchema original, String namespace, Protoc protoc) throws IOException {
        // protoc has no option for the namespace, so it is changed in what protoc reads.
        FileDescriptorSet.Builder moved = original.described().toBuilder();
        for (FileDescriptorProto.Builder file : moved.getFileBuilderList()) {
            if (ProtoSchema.isOwn(file.build())
                    && (!namespace.isEmpty() || !file.getOptions().hasCsharpNamespace())) {
                file.getOptionsBuilder()
                        .setCsharpNamespace(namespace.isEmpty() ? Generator.DEFAULT_NAMESPACE : namespace);
            }
        }
        ProtoSchema schema = new ProtoSchema(moved.build());
        Map<String, String> files = new HashMap<>();
        Map<String, String> declaredIn = new HashMap<>();
        for (FileDescriptorProto file : schema.described().getFileList()) {
            if (ProtoSchema.isOwn(file) || file.getName().equals(ProtoSchema.LANYARD)) {
                claimNames(file, declaredIn);
                files.put(
                        file.getName().replace('/', '.') + ".cs",
                        SourceBuilder.HEADER + protoc.csharp(schema.described(), file.getName()));
            }
        }
        files.put(Registry.FILE, registry(schema.messages(), original.hash(), declaredIn.keySet()));
        return files;
    }

    /** Packages that protobuf keeps apart may now share a namespace. */
    private static void claimNames(FileDescriptorProto file, Map<String, String> declaredIn) {
        Stream.of(
                        file.getMessageTypeList().stream().map(DescriptorProto::getName),
                        file.getEnumTypeList().stream().map(EnumDescriptorProto::getName),
                        Stream.of(file.getName().replaceFirst(".*/", "")))
                .flatMap(names -> names)
                .forEach(name -> {
                    String namespace = file.getOptions().getCsharpNamespace();
                    String other = declaredIn.put(namespace + "." + name, file.getName());
                    if (other != null) {
                        throw new ProblemException(
                                other + " and " + file.getName() + " would both put " + name + " into the C# namespace "
                                        + namespace + ".",
                                "Rename one, or give each file its own option csharp_namespace and choose no namespace here.");
                    }
                });
    }

    private static String registry(List<ProtoSchema.Entry> messages, String hash, Set<String> declared) {
        String namespace = messages.get(0).file().getOptions().getCsharpNamespace();
        String name = TypeNames.REGISTRY + (declared.contains(namespace + "." + TypeNames.REGISTRY) ? "_" : "");
        List<String> additions = messages.stream()
                .map(message ->
                        ".Add<%1$s>(%2$s, global::Google.Protobuf.MessageExtensions.ToByteArray, %1$s.Parser.ParseFrom)"
                                .formatted(
                                        "global::" + message.file().getOptions().getCsharpNamespace() + "."
                                                + String.join(".Types.", message.path()),
                                        message.id()))
                .toList();
        return Registry.open(new SourceBuilder(4).open("namespace " + namespace), name, "Protobuf", hash, additions)
                .close()
                .close()
                .toString();
    }
}
