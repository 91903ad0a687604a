package dev.lanyard.storage.project;

import dev.lanyard.files.OwnerOnly;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** The ids of the builds that this user's Lanyard has run, as empty files. All of the user's games share the folder. */
record TrustedBuilds(Path folder) {
    /** Beyond this many, the quarter that was used longest ago is forgotten. */
    static final int LIMIT = 4000;

    boolean contains(String id) {
        return Files.isRegularFile(folder.resolve(id));
    }

    void add(String id) throws IOException {
        if (contains(id)) {
            var unused = folder.resolve(id).toFile().setLastModified(System.currentTimeMillis());
            return;
        }
        DurableFiles.createFolder(folder);
        forgetOldest();
        OwnerOnly.createFile(folder.resolve(id));
        DurableFiles.forceNames(folder);
    }

    private void forgetOldest() {
        File[] marks = folder.toFile().listFiles();
        if (marks != null && marks.length >= LIMIT) {
            // Each time is read once, as another game may change it during the sort.
            Arrays.stream(marks)
                    .filter(mark -> Fingerprint.isHash(mark.getName()))
                    .map(mark -> Map.entry(mark, -mark.lastModified()))
                    .sorted(Map.Entry.comparingByValue())
                    .skip(LIMIT * 3 / 4)
                    .forEach(mark -> BuildCache.discard(mark.getKey().toPath()));
        }
    }
}
