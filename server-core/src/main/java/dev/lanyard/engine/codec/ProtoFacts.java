package dev.lanyard.engine.codec;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.MessageOptions;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.ExtensionRegistry;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.lanyard.proto.LanyardProto;
import dev.lanyard.wire.Wire;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** What a game's protobuf messages are made of, one fact to a line, for their {@link MessageHash}. */
public final class ProtoFacts {
    private final Map<String, DescriptorProto> messages = new HashMap<>();
    private final Map<String, EnumDescriptorProto> enums = new HashMap<>();
    private final SortedSet<String> facts = new TreeSet<>();

    private ProtoFacts() {}

    static SortedSet<String> of(Collection<FileDescriptorProto> files) {
        ProtoFacts all = new ProtoFacts();
        for (FileDescriptorProto file : files) {
            all.index(
                    file.getPackage().isEmpty() ? "" : "." + file.getPackage(),
                    file.getMessageTypeList(),
                    file.getEnumTypeList());
        }
        all.messages.forEach((name, message) -> {
            int id = idOf(message).orElse(0);
            if (id >= Wire.FIRST_GAME_ID) {
                all.facts.add(name + " = " + id);
                all.describe(name);
            }
        });
        return all.facts;
    }

    /** The files of these classes of protoc's, each after its imports. */
    public static List<FileDescriptorProto> filesOf(List<Class<?>> classes) {
        Set<FileDescriptor> files = new LinkedHashSet<>();
        classes.forEach(type -> addWithImports(
                ProtobufCodec.prototypeOf(type).getDescriptorForType().getFile(), files));
        return files.stream().map(FileDescriptor::toProto).toList();
    }

    private static void addWithImports(FileDescriptor file, Set<FileDescriptor> files) {
        if (!files.contains(file)) {
            file.getDependencies().forEach(imported -> addWithImports(imported, files));
            files.add(file);
        }
    }

    private void index(String scope, List<DescriptorProto> declared, List<EnumDescriptorProto> constants) {
        constants.forEach(type -> enums.put(scope + "." + type.getName(), type));
        for (DescriptorProto message : declared) {
            String name = scope + "." + message.getName();
            messages.put(name, message);
            index(name, message.getNestedTypeList(), message.getEnumTypeList());
        }
    }

    private void describe(String type) {
        DescriptorProto message = messages.get(type);
        EnumDescriptorProto constants = enums.get(type);
        if (message != null && facts.add(type)) {
            for (FieldDescriptorProto field : message.getFieldList()) {
                facts.add(type + " " + field.getNumber() + " " + field.getName() + " " + field.getLabel() + " "
                        + field.getType() + " " + field.getTypeName());
                describe(field.getTypeName());
            }
        } else if (constants != null) {
            constants
                    .getValueList()
                    .forEach(value -> facts.add(type + " " + value.getNumber() + " " + value.getName()));
        }
    }

    /** The id that a message's options give it. */
    public static OptionalInt idOf(DescriptorProto message) {
        ExtensionRegistry extensions = ExtensionRegistry.newInstance();
        extensions.add(LanyardProto.id);
        try {
            MessageOptions options =
                    MessageOptions.parseFrom(message.getOptions().toByteString(), extensions);
            return options.hasExtension(LanyardProto.id)
                    ? OptionalInt.of(options.getExtension(LanyardProto.id))
                    : OptionalInt.empty();
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException(message.getName() + " has options that cannot be read.", e);
        }
    }
}
