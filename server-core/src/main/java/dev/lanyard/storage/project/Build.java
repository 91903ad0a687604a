package dev.lanyard.storage.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled game.
 *
 * @param classes the jar or folder with the game's own classes and resources
 * @param files where each file of the index is
 * @param sideEffects null for a prebuilt game, whose class files are checked when someone asks
 */
public record Build(
        Path classes,
        List<Path> libraries,
        List<String> warnings,
        @Nullable SideEffects sideEffects,
        Map<String, Path> files,
        BuildIndex index) {

    // The names of a build's files, or how they start. A build has either classes or a jar.
    static final String CLASSES = "classes/";
    static final String JAR = "jar/";
    static final String LIBRARIES = "lib/";
    static final String SOURCES = "sources/";
    static final String WARNINGS = "warnings.txt";
    static final String SIDE_EFFECTS = "side-effects.txt";

    /** The build whose files lie in this folder under their names. */
    static Build in(Path folder, BuildIndex index) throws IOException {
        return of(folder.resolve(CLASSES), locate(folder, index.hashes().keySet()), index);
    }

    static Build of(Path classFolder, Map<String, Path> files, BuildIndex index) throws IOException {
        Path warnings = files.get(WARNINGS);
        Path sideEffects = files.get(SIDE_EFFECTS);
        return new Build(
                startingWith(JAR, files).findFirst().orElse(classFolder),
                startingWith(LIBRARIES, files).toList(),
                warnings == null ? List.of() : Files.readAllLines(warnings),
                sideEffects == null ? null : SideEffects.parse(Files.readAllLines(sideEffects)),
                files,
                index);
    }

    static Map<String, Path> locate(Path folder, Collection<String> names) {
        return names.stream().collect(Collectors.toMap(name -> name, folder::resolve));
    }

    private static Stream<Path> startingWith(String start, Map<String, Path> files) {
        return files.keySet().stream()
                .filter(name -> name.startsWith(start))
                .sorted()
                .map(files::get);
    }

    boolean isPrebuilt() {
        return sideEffects == null;
    }
}
