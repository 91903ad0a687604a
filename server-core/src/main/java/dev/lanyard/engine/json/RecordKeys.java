package dev.lanyard.engine.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;

/** Lets a record, such as a grid cell, be a map's key: the key is the record's JSON. */
final class RecordKeys extends SimpleModule {
    private static final long serialVersionUID = 1;

    @Override
    public void setupModule(SetupContext context) {
        ObjectMapper mapper = context.getOwner();
        addKeySerializer(Record.class, new JsonSerializer<Record>() {
            @Override
            public void serialize(Record key, JsonGenerator json, SerializerProvider provider) throws IOException {
                json.writeFieldName(mapper.writeValueAsString(key));
            }
        });
        context.addKeyDeserializers((type, config, description) -> !type.isRecordType()
                ? null
                : new KeyDeserializer() {
                    @Override
                    public Object deserializeKey(String key, DeserializationContext unused) throws IOException {
                        return mapper.readValue(key, type);
                    }
                });
        super.setupModule(context);
    }
}
