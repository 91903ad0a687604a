package dev.lanyard.engine.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.lanyard.engine.protocol.JsonText;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Jackson, set up to see a game's classes as their fields, with no annotations needed. */
public final class Mappers {
    private Mappers() {}

    public static ObjectMapper forMessages() {
        return plainData(JsonText.FACTORY.copy())
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .addModule(new ExactScalars())
                .addModule(new ZeroValues())
                .build();
    }

    /** For Lanyard's own records. */
    public static ObjectMapper forFields(JsonFactory factory) {
        return plainData(factory).build();
    }

    private static JsonMapper.Builder plainData(JsonFactory factory) {
        return JsonMapper.builder(factory)
                .annotationIntrospector(new Conventions())
                .visibility(PropertyAccessor.GETTER, Visibility.NONE)
                .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                .visibility(PropertyAccessor.SETTER, Visibility.NONE)
                .visibility(PropertyAccessor.FIELD, Visibility.ANY)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .addModule(new SimpleModule("ordered").addAbstractTypeMapping(Set.class, LinkedHashSet.class))
                .addModule(new RecordKeys());
    }

    /** The concrete classes that a sealed type allows. */
    public static List<Class<?>> casesOf(Class<?> type) {
        if (!isChoice(type)) {
            return List.of(type);
        }
        return Arrays.stream(type.getPermittedSubclasses())
                .flatMap(subclass -> casesOf(subclass).stream())
                .toList();
    }

    /** Whether values of this type say which of its cases they are. */
    public static boolean isChoice(Class<?> type) {
        return type.isSealed() && !type.isEnum() && Modifier.isAbstract(type.getModifiers());
    }

    /** Unknown fields are skipped, and a value of a sealed type carries its class's simple name in {@code @type}. */
    private static final class Conventions extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        /** Said here and not as a feature, with which Jackson would still buffer each unknown field of a record. */
        @Override
        public JsonIgnoreProperties.Value findPropertyIgnoralByName(MapperConfig<?> config, Annotated annotated) {
            return super.findPropertyIgnoralByName(config, annotated).withIgnoreUnknown();
        }

        @Override
        public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated annotated) {
            return annotated instanceof AnnotatedClass && isChoice(annotated.getRawType())
                    ? JsonTypeInfo.Value.construct(
                            JsonTypeInfo.Id.SIMPLE_NAME, JsonTypeInfo.As.PROPERTY, "@type", null, false, null)
                    : null;
        }

        @Override
        public @Nullable List<NamedType> findSubtypes(Annotated annotated) {
            return annotated instanceof AnnotatedClass && isChoice(annotated.getRawType())
                    ? casesOf(annotated.getRawType()).stream()
                            .map(NamedType::new)
                            .toList()
                    : null;
        }
    }
}
