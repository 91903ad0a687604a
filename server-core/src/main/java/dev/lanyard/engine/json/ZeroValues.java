package dev.lanyard.engine.json;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a missing or null field of a message its zero value, unless the field is {@code @Nullable}. */
final class ZeroValues extends SimpleModule {
    private static final long serialVersionUID = 1;

    @Override
    public void setupModule(SetupContext context) {
        super.setupModule(context);
        context.insertAnnotationIntrospector(new NopAnnotationIntrospector() {
            private static final long serialVersionUID = 1;

            @Override
            public JsonSetter.Value findSetterInfo(Annotated member) {
                return member instanceof AnnotatedParameter parameter && takesZero(parameter)
                        ? JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)
                        : JsonSetter.Value.empty();
            }
        });
        context.addBeanDeserializerModifier(new BeanDeserializerModifier() {
            private static final long serialVersionUID = 1;

            @Override
            public JsonDeserializer<?> modifyDeserializer(
                    DeserializationConfig config, BeanDescription type, JsonDeserializer<?> standard) {
                return type.isRecordType() ? new WithZero(standard) : standard;
            }

            @Override
            public JsonDeserializer<?> modifyEnumDeserializer(
                    DeserializationConfig config,
                    JavaType type,
                    BeanDescription description,
                    JsonDeserializer<?> standard) {
                return new WithZero(standard);
            }
        });
    }

    private static boolean takesZero(AnnotatedParameter parameter) {
        Class<?> owner = parameter.getDeclaringClass();
        if (!owner.isRecord() || parameter.getOwner().getParameterCount() != owner.getRecordComponents().length) {
            return false;
        }
        RecordComponent component = owner.getRecordComponents()[parameter.getIndex()];
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                && !Mappers.isChoice(component.getType())
                && !contains(component.getType(), owner, new HashSet<>());
    }

    /** A record that contains itself has no finite zero value. */
    private static boolean contains(Class<?> type, Class<?> owner, Set<Class<?>> seen) {
        return type == owner
                || (type.isRecord()
                        && seen.add(type)
                        && Arrays.stream(type.getRecordComponents())
                                .anyMatch(part -> contains(part.getType(), owner, seen)));
    }

    private static final class WithZero extends DelegatingDeserializer {
        private static final long serialVersionUID = 1;

        WithZero(JsonDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
            return new WithZero(standard);
        }

        @Override
        public com.fasterxml.jackson.databind.util.AccessPattern getEmptyAccessPattern() {
            return com.fasterxml.jackson.databind.util.AccessPattern.DYNAMIC;
        }

        @Override
        public @Nullable Object getEmptyValue(DeserializationContext context) throws JsonMappingException {
            Object[] constants = handledType().getEnumConstants();
            if (constants != null) {
                return constants.length == 0 ? null : constants[0];
            }
            try (JsonParser nothing = context.getNodeFactory().objectNode().traverse()) {
                nothing.nextToken();
                return deserialize(nothing, context);
            } catch (JsonMappingException e) {
                throw e;
            } catch (IOException e) {
                throw JsonMappingException.fromUnexpectedIOE(e);
            }
        }
    }
}
