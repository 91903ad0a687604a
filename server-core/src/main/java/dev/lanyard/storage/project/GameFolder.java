package dev.lanyard.storage.project;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A game as its author keeps it, in Maven's layout. */
public record GameFolder(Path root) {
    static final String JAVA = "src/main/java";
    public static final String PROTO = "src/main/proto";
    static final String RESOURCES = "src/main/resources";
    static final String LIB = "lib";
    public static final String DATA = "data";

    /** Empty if this is something else, such as a jar or a folder of classes. */
    public static Optional<GameFolder> at(Path path) {
        return Files.isDirectory(path.resolve(JAVA)) ? Optional.of(new GameFolder(path)) : Optional.empty();
    }

    /**
     * Compiles the folder as it is now, unless that has been done before. The result is a copy that never changes, so
     * it can be in use while the folder is edited and built again.
     *
     * @throws ProblemException with the compiler's errors, if there are any
     */
    public Build build() {
        try {
            return BuildCache.build(this);
        } catch (IOException e) {
            throw new ProblemException(
                    "The game in " + root + " cannot be built (" + e + ").",
                    "Check that you can read and write that folder.");
        }
    }

    public Path protos() {
        return root.resolve(PROTO);
    }

    public Path web() {
        return root.resolve("web");
    }

    /** Where Lanyard keeps the files that it maintains. */
    Path own() {
        return root.resolve(".lanyard");
    }

    FileTree tree(String part) {
        return FileTree.folder(root.resolve(part));
    }
}
