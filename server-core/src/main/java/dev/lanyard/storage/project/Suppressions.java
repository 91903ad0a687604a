package dev.lanyard.storage.project;

import dev.lanyard.files.FileTree;
import dev.lanyard.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The code that a game's author has exempted from the check for side effects.
 *
 * @param listed packages, classes and methods, with dots. A class file has no trace of {@code @SuppressWarnings}, so a
 *     prebuilt game names them in a resource.
 * @param sources by {@link ClassFile#source}, and empty for a prebuilt game
 */
record Suppressions(List<String> listed, Map<String, SourceLines.Lines> sources) {
    private static final String RESOURCE = "META-INF/lanyard-suppress.txt";

    static Suppressions of(FileTree classes, Map<String, SourceLines.Lines> sources) throws IOException {
        Path list = classes.root().resolve(RESOURCE);
        String text = Files.isRegularFile(list) ? TextFile.read(list).text() : "";
        return new Suppressions(
                text.lines().map(line -> line.strip().replace('$', '.')).toList(), sources);
    }

    boolean covers(ClassFile.Member method) {
        String name = method.owner().replace('$', '.') + "." + method.name() + ".";
        return listed.stream().anyMatch(line -> name.startsWith(line + "."));
    }

    boolean covers(String source, int line) {
        SourceLines.Lines file = sources.get(source);
        return file != null && file.suppressed().get(line);
    }

    /** What a note calls this source. */
    String fileOf(String source) {
        SourceLines.Lines file = sources.get(source);
        return file == null ? source : file.shown();
    }
}
