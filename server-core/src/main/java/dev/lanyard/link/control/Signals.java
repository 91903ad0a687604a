package dev.lanyard.link.control;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Takes signals away from the JVM, which would exit. By reflection, as javac's warning about sun.misc cannot be suppressed. */
public final class Signals {
    private Signals() {}

    private interface Choice {
        Object of(Class<?> handlerType) throws ReflectiveOperationException;
    }

    public static void ignore(String name) {
        install(name, type -> type.getField("SIG_IGN").get(null));
    }

    /** Runs the action on a new thread at each such signal. */
    public static void handle(String name, Runnable action) {
        install(
                name,
                type -> MethodHandleProxies.asInterfaceInstance(
                        type,
                        MethodHandles.dropArguments(
                                MethodHandles.publicLookup()
                                        .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                                        .bindTo(action),
                                0,
                                Object.class)));
    }

    private static void install(String name, Choice handler) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> type = Class.forName("sun.misc.SignalHandler");
            signal.getMethod("handle", signal, type)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), handler.of(type));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This Java runtime cannot take over SIG" + name + ".", e);
        }
    }
}
