package dev.lanyard.tools.cli;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Ctl;
import dev.lanyard.admin.ProblemException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How one subcommand of {@code ctl} is written, as its {@link Ctl} annotation says.
 *
 * @param factory the command's constructor, or a method of {@link CtlFactories}
 */
record CtlSyntax(Ctl declared, Executable factory) {
    private static final String ANYWAY = "[anyway]";

    static SortedMap<String, CtlSyntax> byName() {
        SortedMap<String, CtlSyntax> all = new TreeMap<>();
        for (Class<?> type : Command.class.getDeclaredClasses()) {
            if (type.isRecord()) {
                add(all, type, canonical(type));
            }
        }
        for (Method method : CtlFactories.class.getDeclaredMethods()) {
            add(all, method, method);
        }
        return all;
    }

    private static Constructor<?> canonical(Class<?> record) {
        return Stream.of(record.getConstructors())
                .filter(each -> each.getParameterCount() == record.getRecordComponents().length)
                .findFirst()
                .orElseThrow();
    }

    private static void add(Map<String, CtlSyntax> all, AnnotatedElement element, Executable factory) {
        Ctl declared = element.getAnnotation(Ctl.class);
        if (declared != null && all.put(declared.usage().split(" ", 2)[0], new CtlSyntax(declared, factory)) != null) {
            throw new IllegalStateException("Two commands have the name of " + declared.usage());
        }
    }

    String usage() {
        return declared.usage().replace("...", "");
    }

    /** @throws ProblemException if the arguments do not fit */
    Command parse(List<String> arguments) {
        List<String> labels = List.of(declared.usage().split(" ", -1));
        Deque<String> left = new ArrayDeque<>(arguments);
        boolean anyway = labels.contains(ANYWAY) && "anyway".equals(left.peekLast());
        if (anyway) {
            left.removeLast();
        }
        Class<?>[] types = factory.getParameterTypes();
        Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            values[i] = take(left, labels.get(i + 1), types[i]);
        }
        require(left.isEmpty());
        return anyway ? new Command.Anyway(create(values)) : create(values);
    }

    private Object take(Deque<String> left, String label, Class<?> type) {
        require(!left.isEmpty() || label.startsWith("["));
        if (type == boolean.class) {
            return label.equals("[" + left.peek() + "]") && left.poll() != null;
        }
        if (label.contains("...")) {
            List<String> rest = List.copyOf(left);
            left.clear();
            return type == List.class ? rest : String.join(" ", rest);
        }
        String word = Objects.requireNonNullElse(left.poll(), "");
        if (type == int.class) {
            require(word.matches("[0-9]{1,9}"));
            return Integer.valueOf(word);
        }
        return word;
    }

    private void require(boolean fits) {
        if (!fits) {
            throw new ProblemException("Those are not this command's arguments.", "Write: lanyard ctl " + usage());
        }
    }

    private Command create(Object[] values) {
        try {
            return (Command)
                    (factory instanceof Constructor<?> constructor
                            ? constructor.newInstance(values)
                            : ((Method) factory).invoke(null, values));
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(e);
        }
    }
}
