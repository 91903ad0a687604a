package dev.lanyard.storage.project;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The classes of a game's folder, jar or class folder, loaded without running any of their code. */
public final class GameClasses implements Closeable {
    private final Build build;
    private final boolean prebuilt;
    private final URLClassLoader loader;

    private GameClasses(Build build, boolean prebuilt) {
        this.prebuilt = prebuilt;
        this.build = build;
        URL[] path = Stream.concat(Stream.of(build.classes()), build.libraries().stream())
                .map(GameClasses::url)
                .toArray(URL[]::new);
        loader = new GameLoader(path);
    }

    /**
     * Gives the game a class loader of its own, after compiling it if it is a game folder.
     *
     * @throws ProblemException if it does not compile
     */
    public static GameClasses open(Path game) {
        return GameFolder.at(game)
                .map(folder -> new GameClasses(folder.build(), false))
                .orElseGet(() -> new GameClasses(Build.prebuilt(game), true));
    }

    /** Loads a game for the rest of this process's life. */
    public static List<Class<?>> load(Path game) {
        return open(game).all();
    }

    /** The classes that were built together with this one. */
    public static List<Class<?>> beside(Class<?> member) {
        return ClassScan.load(FileTree.origin(member), member.getClassLoader(), false);
    }

    /**
     * The game's own classes, without those of its libraries.
     *
     * @throws ProblemException if one is damaged or missing, or cannot be loaded
     */
    public List<Class<?>> all() {
        return ClassScan.load(build.classes(), loader, prebuilt);
    }

    /** What the compiler advised, each with its file and line, and which of its libraries the game will not get. */
    public List<String> warnings() {
        try {
            return prebuilt ? GameLoader.overruledIn(build.classes()).stream().toList() : build.warnings();
        } catch (IOException | ProviderNotFoundException unreadable) {
            // Loading the classes says what is wrong.
            return List.of();
        }
    }

    /** A hash of the build's contents. */
    public String id() {
        return Integer.toHexString(build.classes().hashCode());
    }

    public SideEffects sideEffects() {
        return new SideEffects(List.of(), Set.of());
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
}
