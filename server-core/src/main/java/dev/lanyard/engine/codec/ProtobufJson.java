package dev.lanyard.engine.codec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import dev.lanyard.engine.json.Mappers;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.StreamSupport;

/** Reads a protobuf message from the JSON that a person has typed. The library's complaints name no field, so this finds it. */
final class ProtobufJson {
    private ProtobufJson() {}

    static Message read(Message prototype, String json) {
        Message.Builder message = prototype.newBuilderForType();
        try {
            JsonFormat.parser().merge(json, message);
            return message.build();
        } catch (InvalidProtocolBufferException e) {
            Descriptor type = prototype.getDescriptorForType();
            String field = wrongField(type, json)
                    .map(name -> "Field " + name + " is wrong: ")
                    .orElse("");
            throw new IllegalArgumentException("That is not a " + type.getName() + ": " + field + e.getMessage(), e);
        }
    }

    private static Optional<String> wrongField(Descriptor type, String json) {
        try {
            return wrongField(type, Mappers.forMessages().readTree(json));
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    private static Optional<String> wrongField(Descriptor type, JsonNode object) {
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            String name = entry.getKey();
            Optional<FieldDescriptor> field = type.getFields().stream()
                    .filter(known ->
                            known.getName().equals(name) || known.getJsonName().equals(name))
                    .findFirst();
            if (field.isPresent()
                    && !parses(type, JsonNodeFactory.instance.objectNode().set(name, entry.getValue()))) {
                return Optional.of(name
                        + wrongPart(field.get(), entry.getValue())
                                .map(part -> "." + part)
                                .orElse(""));
            }
        }
        return Optional.empty();
    }

    private static Optional<String> wrongPart(FieldDescriptor field, JsonNode value) {
        FieldDescriptor item = field.isMapField() ? field.getMessageType().findFieldByName("value") : field;
        if (item.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
            return Optional.empty();
        }
        return !field.isRepeated()
                ? wrongField(item.getMessageType(), value)
                : StreamSupport.stream(value.spliterator(), false)
                        .flatMap(each -> wrongField(item.getMessageType(), each).stream())
                        .findFirst();
    }

    private static boolean parses(Descriptor type, JsonNode object) {
        try {
            JsonFormat.parser().merge(object.toString(), DynamicMessage.newBuilder(type));
            return true;
        } catch (InvalidProtocolBufferException e) {
            return false;
        }
    }
}
