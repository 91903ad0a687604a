package dev.lanyard.project;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a game the libraries that it was built with, also where Lanyard runs on another version of one. */
final class GameLoader extends URLClassLoader {
    /** Java's own, and what Lanyard and a game must see alike: messages and their annotations, the log, JDBC's driver. */
    private static final List<String> SHARED = List.of(
            "java.",
            "javax.",
            "org.w3c.dom.",
            "org.xml.sax.",
            "dev.lanyard.",
            "org.jspecify.",
            "org.slf4j.",
            "ch.qos.logback.",
            "com.google.protobuf.",
            "com.fasterxml.jackson.",
            "org.sqlite.");

    static {
        registerAsParallelCapable();
    }

    GameLoader(URL[] path) {
        super("game", path, GameLoader.class.getClassLoader());
        // A search in vain opens every library. One that was missing when first needed would be given up for good.
        var unused = findResource("no such resource");
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            boolean own = findLoadedClass(name) == null && ownResource(name.replace('.', '/') + ".class") != null;
            return own ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = ownResource(name);
        return own != null ? own : super.getResource(name);
    }

    private @Nullable URL ownResource(String name) {
        return SHARED.stream().anyMatch(name.replace('/', '.')::startsWith) ? null : findResource(name);
    }
}
