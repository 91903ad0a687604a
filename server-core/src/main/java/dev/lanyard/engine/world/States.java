package dev.lanyard.engine.world;

import dev.lanyard.engine.definition.Instances;
import java.util.LinkedHashMap;
import java.util.Map;

/** One instance of each state class that the game or a player has used. */
final class States {
    final Map<Class<?>, Object> instances = new LinkedHashMap<>();

    private final Class<? extends java.lang.annotation.Annotation> mark;

    States(Class<? extends java.lang.annotation.Annotation> mark) {
        this.mark = mark;
    }

    <S> S get(Class<S> type) {
        Object instance = instances.get(type);
        if (instance == null) {
            if (!type.isAnnotationPresent(mark)) {
                throw new IllegalArgumentException(
                        type.getSimpleName() + " is not a @" + mark.getSimpleName() + " class.");
            }
            instance = Instances.create(type);
            instances.put(type, instance);
        }
        return type.cast(instance);
    }
}
