package dev.lanyard.project;

import dev.lanyard.admin.ProblemException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The classes of a game's folder, jar or class folder, loaded without running any of their code. */
public final class GameClasses implements Closeable {
    private static final String SUFFIX = ".class";

    private final Build build;
    private final URLClassLoader loader;

    private GameClasses(Build build) {
        this.build = build;
        URL[] path = Stream.concat(Stream.of(build.classes()), build.libraries().stream())
                .map(GameClasses::url)
                .toArray(URL[]::new);
        loader = new URLClassLoader("game", path, GameClasses.class.getClassLoader());
    }

    /**
     * Gives the game a class loader of its own, after compiling it if it is a game folder.
     *
     * @throws ProblemException if it does not compile
     */
    public static GameClasses open(Path game) {
        return new GameClasses(GameFolder.at(game).map(GameFolder::build).orElseGet(() -> Build.prebuilt(game)));
    }

    /** Loads a game for the rest of this process's life. */
    public static List<Class<?>> load(Path game) {
        return open(game).all();
    }

    /** The classes that were built together with this one. */
    public static List<Class<?>> beside(Class<?> member) {
        return in(FileTree.origin(member), member.getClassLoader());
    }

    /** The game's own classes, without those of its libraries. */
    public List<Class<?>> all() {
        return in(build.classes(), loader);
    }

    /** What the compiler advised, each with its file and line. */
    public List<String> warnings() {
        return build.warnings();
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Class<?>> in(Path game, ClassLoader loader) {
        try (FileTree files = FileTree.open(game)) {
            return files.names(SUFFIX).stream()
                    .filter(name -> !name.contains("-"))
                    .map(name ->
                            name.substring(0, name.length() - SUFFIX.length()).replace('/', '.'))
                    .sorted()
                    .<Class<?>>flatMap(name -> define(name, loader).stream())
                    .toList();
        } catch (IOException | ProviderNotFoundException e) {
            throw new ProblemException(
                    "Cannot read " + game + " as a jar or a folder of classes.", "Name a game's folder or jar.");
        }
    }

    private static Optional<Class<?>> define(String name, ClassLoader loader) {
        try {
            return Optional.of(Class.forName(name, false, loader));
        } catch (UnsupportedClassVersionError e) {
            throw new ProblemException(
                    name + " was compiled for a newer Java than this one.",
                    "Compile it with --release " + Runtime.version().feature() + ".");
        } catch (ClassNotFoundException | LinkageError e) {
            // Libraries inside a game's jar often have classes for optional companions that are not there.
            LoggerFactory.getLogger(GameClasses.class)
                    .warn("Skipped the class {}, which cannot be loaded: {}", name, e.toString());
            return Optional.empty();
        }
    }
}
