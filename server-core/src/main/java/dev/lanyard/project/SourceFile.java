package dev.lanyard.project;

import dev.lanyard.admin.SourceNote;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/**
 * A source file's text.
 *
 * @param name relative to the root of its kind of sources
 * @param shown what errors call it
 */
record SourceFile(String name, String shown, String text) {
    private static final char UNDECODABLE = 0xFFFD;

    static List<SourceFile> all(FileTree tree, String ending, String shownPrefix) throws IOException {
        List<SourceFile> files = new ArrayList<>();
        for (String name : tree.names(ending)) {
            // This reader goes by the byte order mark that Notepad writes, and otherwise reads UTF-8.
            try (Reader reader =
                    XmlStreamReader.builder().setPath(tree.root().resolve(name)).get()) {
                files.add(new SourceFile(name, shownPrefix + name, IOUtils.toString(reader)));
            }
        }
        CompileErrors.throwIfAny(
                files.stream().flatMap(file -> file.misread().stream()).toList());
        return files;
    }

    private Optional<SourceNote> misread() {
        int at = text.indexOf(UNDECODABLE);
        return at < 0
                ? Optional.empty()
                : Optional.of(new SourceNote(
                        shown,
                        (int) text.substring(0, at + 1).lines().count(),
                        "this line is not UTF-8; save the file with the encoding UTF-8"));
    }
}
