package dev.lanyard.storage.project;

import dev.lanyard.admin.SourceNote;
import dev.lanyard.files.FileTree;
import dev.lanyard.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A source file's text.
 *
 * @param name relative to the root of its kind of sources
 * @param shown what errors call it
 */
record SourceFile(String name, String shown, String text) {
    static List<SourceFile> all(FileTree tree, String ending, String shownPrefix) throws IOException {
        List<SourceFile> files = new ArrayList<>();
        List<SourceNote> errors = new ArrayList<>();
        for (String name : tree.names(ending)) {
            TextFile file = TextFile.read(tree.root().resolve(name));
            String shown = shownPrefix + name;
            files.add(new SourceFile(name, shown, file.text()));
            file.misreadLine()
                    .ifPresent(line -> errors.add(new SourceNote(
                            shown, line, "this line is not UTF-8; save the file with the encoding UTF-8")));
        }
        CompileErrors.throwIfAny(errors);
        return files;
    }
}
