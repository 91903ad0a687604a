package dev.lanyard.storage.project;

import dev.lanyard.api.Task;
import dev.lanyard.files.FileTree;
import dev.lanyard.storage.project.ClassFile.Declared;
import dev.lanyard.storage.project.ClassFile.Member;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A game's class files, and which of their methods a call can end up in. */
final class ClassHierarchy {
    private final Map<String, ClassFile> classes = new TreeMap<>();
    private final Map<String, Set<String>> lineages = new HashMap<>();
    private final Map<String, List<ClassFile>> subtypes = new HashMap<>();

    ClassHierarchy(FileTree files) throws IOException {
        for (String name : files.names(".class")) {
            if (!name.contains("-") && !GameLoader.isSharedLibrary(name)) {
                byte[] bytes = files.read(name);
                try {
                    ClassFile type = ClassFileReader.read(bytes);
                    classes.put(type.name(), type);
                } catch (IOException damaged) {
                    // Loading the classes refuses the game, and says why.
                }
            }
        }
        for (ClassFile type : classes.values()) {
            for (String above : lineage(type.name())) {
                subtypes.computeIfAbsent(above, unused -> new ArrayList<>()).add(type);
            }
        }
    }

    Collection<ClassFile> all() {
        return classes.values();
    }

    /** Null for a class of Java, Lanyard or a library. */
    @Nullable
    ClassFile find(String name) {
        return classes.get(name);
    }

    /** The game's classes that can stand for this one, with itself. */
    List<ClassFile> subtypes(String name) {
        return subtypes.getOrDefault(name, List.of());
    }

    /** A class and its supertypes, superclasses first, up to the first ones that are not the game's. */
    Set<String> lineage(String name) {
        return lineages.computeIfAbsent(name, unused -> {
            Set<String> lineage = new LinkedHashSet<>();
            addLineage(name, lineage);
            return lineage;
        });
    }

    private void addLineage(String name, Set<String> lineage) {
        ClassFile type = classes.get(name);
        if (lineage.add(name) && type != null) {
            type.supertypes().forEach(above -> addLineage(above, lineage));
        }
    }

    /** The game's classes in a lineage. */
    List<ClassFile> ownLineage(String name) {
        return lineage(name).stream().map(classes::get).filter(Objects::nonNull).toList();
    }

    /** The game's code that a class has or inherits for a method. */
    Optional<Declared> resolve(String type, Member method) {
        for (ClassFile level : ownLineage(type)) {
            for (Declared each : level.methods()) {
                if (each.member().name().equals(method.name())
                        && each.member().descriptor().equals(method.descriptor())
                        && !Modifier.isAbstract(each.modifiers())) {
                    return Optional.of(each);
                }
            }
        }
        return Optional.empty();
    }

    /** The methods of a class that Java or a library may call, such as {@code compareTo} or a {@code Runnable}'s. */
    List<Declared> callbacks(String type) {
        Set<String> names = new HashSet<>(List.of("toString", "equals", "hashCode"));
        boolean extendsLibrary = false;
        for (String above : lineage(type)) {
            if (!classes.containsKey(above) && !above.startsWith(Task.class.getPackageName() + ".")) {
                try {
                    Class<?> java = Class.forName(above, false, ClassLoader.getPlatformClassLoader());
                    Stream.of(java.getMethods(), java.getDeclaredMethods())
                            .flatMap(Arrays::stream)
                            .map(Method::getName)
                            .forEach(names::add);
                } catch (ClassNotFoundException | LinkageError library) {
                    extendsLibrary = true;
                }
            }
        }
        List<Declared> callbacks = new ArrayList<>();
        for (ClassFile level : ownLineage(type)) {
            for (Declared method : level.methods()) {
                boolean overrides = (method.modifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                        && !Modifier.isStatic(method.modifiers())
                        && !method.member().name().equals("<init>");
                if (overrides
                        && (extendsLibrary || names.contains(method.member().name()))) {
                    callbacks.add(method);
                }
            }
        }
        return callbacks;
    }
}
