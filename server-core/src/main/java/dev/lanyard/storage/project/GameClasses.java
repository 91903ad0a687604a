package dev.lanyard.storage.project;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.files.FileTree;
import dev.lanyard.text.TextFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The classes of a game's folder, jar or class folder, loaded without running any of their code. They come from a copy,
 * so the game's files can be changed or removed meanwhile.
 */
public final class GameClasses implements Closeable {
    private final Path shown;
    private final Build build;
    private final @Nullable PrivateCopy copy;
    private final URLClassLoader loader;
    private final String id;
    private @Nullable SideEffects sideEffects;

    /** {@code shown} is what errors call the classes. {@code copy} is closed with them. */
    GameClasses(Path shown, Build build, @Nullable PrivateCopy copy) {
        this.shown = shown;
        this.build = build;
        this.copy = copy;
        id = build.index().id();
        sideEffects = build.sideEffects();
        loader = new GameLoader(Stream.concat(Stream.of(build.classes()), build.libraries().stream())
                .map(GameClasses::url)
                .toArray(URL[]::new));
    }

    /**
     * Gives the game a class loader of its own, after compiling it if it is a game folder.
     *
     * @throws ProblemException if it does not compile, or cannot be read
     */
    public static GameClasses open(Path game) {
        return GameFolder.at(game)
                .map(GameFolder::build)
                .map(build -> new GameClasses(build.classes(), build, null))
                .orElseGet(() -> openPrebuilt(game, Path.of(System.getProperty("java.io.tmpdir"))));
    }

    static GameClasses openPrebuilt(Path game, Path temporary) {
        try {
            Prebuilt prebuilt = Prebuilt.at(game);
            PrivateCopy copy = null;
            try {
                copy = PrivateCopy.in(temporary);
                return new GameClasses(game, prebuilt.copyTo(copy), copy);
            } catch (IOException e) {
                IOUtils.closeQuietly(copy);
                // If it is the game that cannot be read, this fails too. A full temporary folder is no reason not to
                // play.
                Build build = prebuilt.inPlace();
                LoggerFactory.getLogger(GameClasses.class)
                        .warn(
                                "{} cannot be copied to {}, so do not change it while it runs: {}",
                                game,
                                temporary,
                                e.toString());
                return new GameClasses(game, build, null);
            }
        } catch (IOException e) {
            throw ClassScan.unreadable(game);
        }
    }

    /** Loads a game for the rest of this process's life. A prebuilt one is not copied, as nobody would delete the copy. */
    public static List<Class<?>> load(Path game) {
        return GameFolder.at(game).isPresent()
                ? open(game).all()
                : ClassScan.load(game, game, new GameLoader(new URL[] {url(game)}), true);
    }

    /** The classes that were built together with this one. */
    public static List<Class<?>> beside(Class<?> member) {
        Path origin = FileTree.origin(member);
        return ClassScan.load(origin, origin, member.getClassLoader(), false);
    }

    /**
     * The game's own classes, without those of its libraries.
     *
     * @throws ProblemException if one is damaged or missing, or cannot be loaded
     */
    public List<Class<?>> all() {
        return ClassScan.load(build.classes(), shown, loader, build.isPrebuilt());
    }

    /** What the checks advise, each with its file and line, and which of its libraries the game will not get. */
    public List<String> warnings() {
        if (!build.isPrebuilt()) {
            return build.warnings();
        }
        try {
            return Stream.concat(
                            sideEffects().inEvents().stream().map(SourceNote::toString),
                            GameLoader.overruledIn(build.classes()).stream())
                    .toList();
        } catch (IOException | ProviderNotFoundException | ProblemException unreadable) {
            // Loading the classes says what is wrong.
            return List.of();
        }
    }

    /** The warnings of calls that have another result in a replay. A prebuilt game has none. */
    public List<String> unrepeatableCalls() {
        return build.warnings().stream()
                .filter(DeterminismCheck::isUnrepeatable)
                .toList();
    }

    /** A hash of the build's contents, under which a {@link BuildStore} keeps it. */
    public String id() {
        return id;
    }

    /** Throws a {@link ProblemException} if a prebuilt game cannot be read. */
    public synchronized SideEffects sideEffects() {
        if (sideEffects == null) {
            try {
                sideEffects = SideEffectCheck.run(build.classes(), Map.of());
            } catch (IOException | ProviderNotFoundException e) {
                throw ClassScan.unreadable(shown);
            }
        }
        return sideEffects;
    }

    /** The text that was compiled, for a file named as in a {@link SourceNote}. A prebuilt game has none. */
    public Optional<String> source(String file) throws IOException {
        Path source = build.files().get(Build.SOURCES + file);
        return source == null
                ? Optional.empty()
                : Optional.of(TextFile.read(source).text());
    }

    Build build() {
        return build;
    }

    @Override
    public void close() throws IOException {
        try (copy) {
            loader.close();
        }
    }

    private static URL url(Path path) {
        try {
            return path.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
