package dev.lanyard.supervisor.data;

import dev.lanyard.files.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes Lanyard's files in a data folder away from other users, however they got there: from an older Lanyard, a copy
 * or the JVM. They are known by name, because {@code --data} may be a folder that has the user's own files too.
 */
final class DataPermissions {
    private static final Pattern FILES = Pattern.compile("lanyard\\.(toml|lock)|(saves|accounts)\\.db([.-].*)?");
    private static final Map<String, Pattern> FOLDERS = Map.of(
            "logs",
            Pattern.compile("(lanyard|\\w+-unsupervised|crash-\\d+)(\\.\\d+)?\\.(log|full)"),
            "recordings",
            Pattern.compile(".*\\.lanyard(\\.part)?"),
            "flight",
            Pattern.compile("\\d+\\.gz"),
            // Closing the folder closes all that is below it.
            "journal",
            Pattern.compile("\\d+|builds"));

    private final List<Path> left = new ArrayList<>();

    private DataPermissions() {}

    /** Returns what stays open to others. {@code own} says that Lanyard chose the folder, which then closes too. */
    static List<Path> restrict(Path data, boolean own) throws IOException {
        DataPermissions permissions = new DataPermissions();
        if (own) {
            permissions.restrict(data);
        }
        permissions.restrictIn(data, FILES);
        for (Map.Entry<String, Pattern> kind : FOLDERS.entrySet()) {
            Path folder = data.resolve(kind.getKey());
            if (Files.isDirectory(folder) && permissions.restrictIn(folder, kind.getValue())) {
                permissions.restrict(folder);
            }
        }
        return permissions.left;
    }

    /** Says whether the folder holds nothing else. */
    private boolean restrictIn(Path folder, Pattern names) throws IOException {
        try (Stream<Path> listed = Files.list(folder)) {
            List<Path> all = listed.toList();
            List<Path> ours = all.stream()
                    .filter(file -> names.matcher("" + file.getFileName()).matches())
                    .toList();
            ours.forEach(this::restrict);
            return ours.size() == all.size();
        }
    }

    /** Links are not followed: their targets are the user's own. */
    private void restrict(Path path) {
        if (!Files.isSymbolicLink(path) && !OwnerOnly.restrict(path)) {
            left.add(path);
        }
    }
}
