package dev.lanyard.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.lanyard.proto.LanyardProto;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows protobuf messages under the JSON protocol's names, so that one test can speak both protocols. */
record ProtobufAsJson(FileDescriptor schema) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static int idOf(Descriptor type) {
        return type.getOptions().getExtension(LanyardProto.id);
    }

    private List<Descriptor> typesWith(int id) {
        return Stream.of(schema, LanyardProto.getDescriptor())
                .flatMap(file -> file.getMessageTypes().stream())
                .filter(type -> type.getOptions().hasExtension(LanyardProto.id) && idOf(type) == id)
                .toList();
    }

    /** A request's body; empty for an id that no message has. Fields are given as names and values. */
    byte[] encode(int id, Object... fields) {
        List<Descriptor> types = typesWith(id);
        if (types.isEmpty()) {
            return new byte[0];
        }
        DynamicMessage.Builder message = DynamicMessage.newBuilder(types.get(0));
        for (int i = 0; i < fields.length; i += 2) {
            boolean direction = id == 1 && fields[i].equals("loginOrOut");
            Object name = direction ? "logout" : id == 1 && fields[i].equals("uid") ? "name" : fields[i];
            FieldDescriptor field = types.get(0).getFields().stream()
                    .filter(candidate -> candidate.getJsonName().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(types.get(0).getName() + " has no field " + name));
            message.setField(field, direction ? (Object) fields[i + 1].equals(2) : fields[i + 1]);
        }
        return message.build().toByteArray();
    }

    JsonNode decode(int id, byte[] body) throws InvalidProtocolBufferException {
        List<Descriptor> types = typesWith(id);
        assertThat(types).as("messages with id %s", id).isNotEmpty();
        ObjectNode frame = JSON.valueToTree(plain(DynamicMessage.parseFrom(types.get(types.size() - 1), body)));
        if (id == 1) {
            frame.set("uid", frame.remove("name"));
        }
        frame.put("pid", id == -1 ? frame.remove("id").asInt() : id);
        return frame.put("retCode", Math.abs(id) == 1 ? frame.remove("code").asInt() : 0);
    }

    private static Object plain(Object value) {
        if (value instanceof Message message) {
            return message.getDescriptorForType().getFields().stream()
                    .filter(field -> !field.hasPresence() || message.hasField(field))
                    .collect(Collectors.toMap(FieldDescriptor::getJsonName, field -> plain(message.getField(field))));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(ProtobufAsJson::plain).toList();
        }
        return value instanceof Number || value instanceof Boolean ? value : value.toString();
    }
}
