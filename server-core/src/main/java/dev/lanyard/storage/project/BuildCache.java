package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A game folder's builds, each in a folder named by the hash of all that went into it. */
final class BuildCache {
    private static final int KEPT = 4;

    /** A build's id. It is written last, and the dot keeps it out of the index. */
    private static final String SEAL = ".hash";

    /** A process runs one Lanyard, so every reload can do with the first answer. */
    private static @Nullable String ownFingerprint;

    private final GameFolder game;
    private final Path builds;

    /** For each process, a file that names the build that it took last. */
    private final Path users;

    private BuildCache(GameFolder game) throws IOException {
        this.game = game;
        builds = Files.createDirectories(game.own().resolve("cache/builds"));
        users = Files.createDirectories(builds.resolveSibling("users"));
        FileTree.write(builds.resolveSibling(".gitignore"), "*\n".getBytes(UTF_8));
    }

    /** Synchronized because a file lock keeps out only other processes. */
    static synchronized Build build(GameFolder game) throws IOException {
        BuildCache cache = new BuildCache(game);
        try (FileChannel lock = FileChannel.open(
                cache.builds.resolveSibling("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            String lanyard = ownFingerprint != null ? ownFingerprint : Fingerprint.ofLanyard();
            ownFingerprint = lanyard;
            try {
                MavenParent.refresh(game, lanyard);
            } catch (IOException | ProblemException e) {
                // On Windows an IDE may hold the jar open, which is no reason not to play.
                LoggerFactory.getLogger(BuildCache.class)
                        .warn("Maven's files in .lanyard are out of date: {}", e.toString());
            }
            return cache.current(lanyard);
        }
    }

    /** Compiles the folder and throws the result away. */
    static synchronized void rehearse(GameFolder game) throws IOException {
        BuildCache cache = new BuildCache(game);
        // Among the builds, so that it is pruned if this process is killed meanwhile.
        Path scratch =
                cache.builds.resolve("rehearsal-" + ProcessHandle.current().pid());
        try {
            cache.compile(scratch);
        } finally {
            discard(scratch);
        }
    }

    private Build current(String lanyard) throws IOException {
        String key = Fingerprint.of(game, lanyard);
        BuildIndex index = sealedIndex(builds.resolve(key));
        while (index == null) {
            prune();
            Path build = builds.resolve(key);
            discard(build);
            compile(build);
            String before = key;
            key = Fingerprint.of(game, lanyard);
            // If a file was saved meanwhile, the build may hold either version.
            if (key.equals(before)) {
                index = indexOf(build);
                Files.writeString(build.resolve(SEAL), index.id());
            } else {
                index = sealedIndex(builds.resolve(key));
            }
        }
        Path build = builds.resolve(key);
        Files.writeString(users.resolve(Long.toString(ProcessHandle.current().pid())), key);
        Files.setLastModifiedTime(build, FileTime.from(Instant.now()));
        return Build.in(build, index);
    }

    /** Null unless the build is there and whole. */
    private static @Nullable BuildIndex sealedIndex(Path build) throws IOException {
        if (!Files.exists(build.resolve(SEAL))) {
            return null;
        }
        BuildIndex index = indexOf(build);
        return Arrays.equals(Files.readAllBytes(build.resolve(SEAL)), index.id().getBytes(UTF_8)) ? index : null;
    }

    private static BuildIndex indexOf(Path build) throws IOException {
        return BuildIndex.of(Build.locate(build, FileTree.folder(build).names("")));
    }

    /** Whether the build that this process took last has been deleted. It is quick, and looks at no single class. */
    static boolean isRemoved(GameFolder game) {
        Path cache = game.own().resolve("cache");
        try {
            Path build = cache.resolve("builds")
                    .resolve(Files.readString(
                            cache.resolve("users/" + ProcessHandle.current().pid())));
            return !Files.exists(build.resolve(SEAL)) || !Files.exists(build.resolve(Build.CLASSES));
        } catch (IOException | InvalidPathException gone) {
            return true;
        }
    }

    private void compile(Path build) throws IOException {
        Path classes = Files.createDirectories(build.resolve(Build.CLASSES));
        Path scratch = build.resolve("scratch");
        try {
            // Windows locks a jar that is in use, and the author must be able to replace theirs.
            FileTree lib = game.tree(GameFolder.LIB);
            for (String jar : lib.names(".jar")) {
                FileTree.write(build.resolve(Build.LIBRARIES).resolve(jar), lib.read(jar));
            }
            game.tree(GameFolder.RESOURCES).copyTo(classes, "");
            List<SourceFile> generated = new Protoc(scratch).java(game.protos(), GameFolder.PROTO + "/");
            List<SourceFile> written = SourceFile.all(game.tree(GameFolder.JAVA), ".java", GameFolder.JAVA + "/");
            List<String> warnings = new ArrayList<>();
            Javac.Findings findings = Javac.compile(written, generated, libraries(build), classes);
            findings.warnings().forEach(note -> warnings.add(note.toString()));
            for (Path jar : libraries(build)) {
                JarCheck.refuseDamaged(jar);
                GameLoader.overruledIn(jar).ifPresent(warnings::add);
            }
            Path sources = build.resolve(Build.SOURCES);
            for (SourceFile source : written) {
                FileTree.write(sources.resolve(source.shown()), source.text().getBytes(UTF_8));
            }
            game.tree(GameFolder.PROTO).copyTo(sources.resolve(GameFolder.PROTO), ".proto");
            Files.write(build.resolve(Build.WARNINGS), warnings);
            Files.write(
                    build.resolve(Build.SIDE_EFFECTS), findings.sideEffects().lines());
        } catch (ProblemException e) {
            discard(build);
            throw e;
        } finally {
            discard(scratch);
        }
    }

    private static List<Path> libraries(Path build) throws IOException {
        Path lib = build.resolve(Build.LIBRARIES);
        return FileTree.folder(lib).names(".jar").stream().map(lib::resolve).toList();
    }

    private void prune() throws IOException {
        Set<String> inUse = new HashSet<>();
        for (String pid : FileTree.folder(users).names("")) {
            if (pid.matches("[0-9]{1,18}")
                    && ProcessHandle.of(Long.parseLong(pid)).isPresent()) {
                inUse.add(Files.readString(users.resolve(pid)));
            } else {
                Files.delete(users.resolve(pid));
            }
        }
        try (Stream<Path> all = Files.list(builds)) {
            all.sorted(Comparator.comparingLong(build -> -build.toFile().lastModified()))
                    .skip(KEPT - 1)
                    .filter(build -> !inUse.contains(String.valueOf(build.getFileName())))
                    .forEach(BuildCache::discard);
        }
    }

    /** Deletes a file or a folder, if that can be done now. */
    static void discard(Path build) {
        try {
            FileTree.delete(build);
        } catch (IOException stillOpenOnWindows) {
            LoggerFactory.getLogger(BuildCache.class)
                    .debug("{} is left for later: {}", build, stillOpenOnWindows.toString());
        }
    }
}
