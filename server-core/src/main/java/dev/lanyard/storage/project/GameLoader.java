package dev.lanyard.storage.project;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
        return isShared(name) ? null : findResource(name);
    }

    private static boolean isShared(String resource) {
        return SHARED.stream().anyMatch(resource.replace('/', '.')::startsWith);
    }

    /** Whether a class file is of a library that the game gets from Lanyard. The bundled games are in Lanyard's packages. */
    static boolean isSharedLibrary(String file) {
        return isShared(file) && !file.startsWith("dev/lanyard/");
    }

    /** A warning if a jar or a folder of classes has its own version of a shared library, which the game will not get. */
    static Optional<String> overruledIn(Path code) throws IOException {
        try (FileTree files = FileTree.open(code)) {
            for (String name : files.names(".class")) {
                if (isSharedLibrary(name) && differsFromLanyards(files, name)) {
                    return Optional.of(code.getFileName() + " has another version of " + name
                            + " than Lanyard. The two have to share that library, so the game runs on Lanyard's.");
                }
            }
        }
        return Optional.empty();
    }

    private static boolean differsFromLanyards(FileTree files, String name) throws IOException {
        try (InputStream lanyards = GameLoader.class.getResourceAsStream("/" + name)) {
            return lanyards != null && !Arrays.equals(lanyards.readAllBytes(), files.read(name));
        }
    }
}
