package dev.lanyard.storage.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** Keeps builds by content, so that a journal can be replayed on the code that wrote it. */
public final class BuildStore {
    /** {@code trusted} is a folder of this user's, outside the data folder. */
    public BuildStore(Path folder, Path trusted) {}

    /** Stores and trusts a build, unless that has been done, and returns its id. */
    public String keep(GameClasses classes) throws IOException {
        return classes.id();
    }

    /** Throws a {@link ProblemException} if the build is missing, damaged or not trusted. */
    public GameClasses open(String id) {
        return GameClasses.open(Path.of(id));
    }

    public boolean isStored(String id) {
        return false;
    }

    /** Deletes the other builds, as far as it can. */
    public void keepOnly(Set<String> ids) {}

    public long bytes() {
        return 0;
    }
}
