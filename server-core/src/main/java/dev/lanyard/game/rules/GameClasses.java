package dev.lanyard.game.rules;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Lists the classes of a game's jar or class folder, without running any of their code. */
public final class GameClasses {
    private static final String SUFFIX = ".class";

    private GameClasses() {}

    /** Loads the game in a class loader of its own. */
    public static List<Class<?>> load(Path game) {
        try {
            return in(
                    game,
                    new URLClassLoader("game", new URL[] {game.toUri().toURL()}, GameClasses.class.getClassLoader()));
        } catch (MalformedURLException e) {
            throw new GameException("Cannot read " + game + ".", e);
        }
    }

    /** The classes that were built together with this one. */
    public static List<Class<?>> beside(Class<?> member) {
        try {
            return in(
                    Path.of(member.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI()),
                    member.getClassLoader());
        } catch (URISyntaxException e) {
            throw new GameException("Cannot find where " + member.getName() + " was loaded from.", e);
        }
    }

    private static List<Class<?>> in(Path game, ClassLoader loader) {
        try (java.nio.file.FileSystem jar = Files.isDirectory(game) ? null : FileSystems.newFileSystem(game)) {
            Path root = jar == null ? game : jar.getPath("/");
            try (Stream<Path> files = Files.walk(root)) {
                return files.map(file -> root.relativize(file).toString())
                        .filter(name -> name.endsWith(SUFFIX) && !name.contains("-"))
                        .map(name -> name.substring(0, name.length() - SUFFIX.length())
                                .replaceAll("[/\\\\]", "."))
                        .sorted()
                        .<Class<?>>flatMap(name -> define(name, loader).stream())
                        .toList();
            }
        } catch (IOException | ProviderNotFoundException e) {
            throw new GameException("Cannot read " + game + " as a jar or a folder of classes.", e);
        }
    }

    private static Optional<Class<?>> define(String name, ClassLoader loader) {
        try {
            return Optional.of(Class.forName(name, false, loader));
        } catch (UnsupportedClassVersionError e) {
            throw new GameException(
                    name + " was compiled for a newer Java than this one. Compile it with --release "
                            + Runtime.version().feature() + ".",
                    e);
        } catch (ClassNotFoundException | LinkageError e) {
            // Libraries inside a game's jar often have classes for optional companions that are not there.
            LoggerFactory.getLogger(GameClasses.class)
                    .warn("Skipped the class {}, which cannot be loaded: {}", name, e.toString());
            return Optional.empty();
        }
    }
}
