package dev.lanyard.tools.gen;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A folder that generated files share with the user's own, which are never touched. */
final class OutputFolder {
    private final Path folder;
    private final Map<String, String> files;

    /**
     * Prepares to write these texts by these names.
     *
     * @throws ProblemException if one would replace a file that was not generated
     */
    OutputFolder(Path folder, Map<String, String> files) throws IOException {
        this.folder = folder;
        this.files = files;
        for (String name : files.keySet()) {
            Path file = folder.resolve(name);
            if (Files.exists(file) && !isGenerated(file)) {
                throw new ProblemException(
                        file + " is in the way, and lanyard gen did not write it.",
                        "Rename it, or choose another folder.");
            }
        }
    }

    Path path() {
        return folder;
    }

    /**
     * Whether it has been generated into before, and would now be different.
     *
     * @throws ProblemException if that was in another namespace, which the user's code relies on
     */
    boolean isOutdated() throws IOException {
        boolean used = false;
        boolean different = false;
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path present = folder.resolve(file.getKey());
            String text = Files.exists(present) ? new String(Files.readAllBytes(present), UTF_8) : "";
            if (!text.isEmpty() && !namespaceIn(text).equals(namespaceIn(file.getValue()))) {
                throw new ProblemException(
                        present + " is in another namespace than the settings give.", "Set gen.namespace to it.");
            }
            used |= !text.isEmpty();
            different |= !text.lines().toList().equals(file.getValue().lines().toList());
        }
        return used && different;
    }

    private static Optional<String> namespaceIn(String code) {
        return code.lines().filter(line -> line.startsWith("namespace ")).findFirst();
    }

    /** Also deletes C# that was generated from a .proto file that is gone. */
    void write() throws IOException {
        if (Files.isDirectory(folder) && files.keySet().stream().anyMatch(name -> name.endsWith(".cs"))) {
            try (DirectoryStream<Path> present = Files.newDirectoryStream(folder, "*.cs")) {
                for (Path file : present) {
                    if (!files.containsKey(String.valueOf(file.getFileName())) && isGenerated(file)) {
                        Files.delete(file);
                    }
                }
            }
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            FileTree.write(folder.resolve(file.getKey()), file.getValue().getBytes(UTF_8));
        }
    }

    private static boolean isGenerated(Path file) throws IOException {
        // Version control or an editor may have changed its line ends, or put a byte order mark before it.
        try (InputStream start = Files.newInputStream(file)) {
            return new String(start.readNBytes(2 * SourceBuilder.HEADER.length()), UTF_8)
                    .contains(SourceBuilder.HEADER.strip());
        }
    }
}
