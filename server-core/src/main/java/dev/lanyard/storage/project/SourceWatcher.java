package dev.lanyard.storage.project;

import dev.lanyard.admin.ProblemException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices when a game folder's sources are saved. It looks at the files' sizes and times a few times a second, which
 * works alike on every system, on network drives, and with editors that save by renaming.
 */
public final class SourceWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(SourceWatcher.class);
    private static final long LOOK_MILLIS = 250;

    /** An editor that saves several files, or one in several writes, is done within this. */
    private static final long SETTLE_MILLIS = 50;

    private final GameFolder game;
    private Look seen;
    private @Nullable Look unbuildable;

    private record Look(List<String> code, List<String> tables) {}

    public SourceWatcher(GameFolder game) {
        this.game = game;
        seen = look();
    }

    /** Runs the compiler once for nothing: its first run in a process takes several times as long as later ones. */
    public void warmUp() {
        try {
            BuildCache.rehearse(game);
        } catch (IOException | ProblemException e) {
            LOG.debug("The compiler was not warmed up: {}", e.toString());
        }
    }

    /** Returns when the files differ from the last time, and says whether any but the data tables do. */
    public boolean awaitChange() throws InterruptedException {
        List<String> code = seen.code();
        Look now = seen;
        while (now.equals(seen)) {
            Thread.sleep(LOOK_MILLIS);
            now = look();
            if (now.equals(seen)) {
                restoreBuild();
            }
        }
        do {
            seen = now;
            Thread.sleep(SETTLE_MILLIS);
            now = look();
        } while (!now.equals(seen));
        return !now.code().equals(code);
    }

    /** The running game reads its resources from its build. The same sources make that again in the same place. */
    private void restoreBuild() {
        if (!seen.equals(unbuildable)
                && BuildCache.isRemoved(game)
                && GameFolder.at(game.root()).isPresent()) {
            try {
                game.build();
                LOG.warn("The build in .lanyard/cache was removed, and is made again.");
            } catch (ProblemException e) {
                unbuildable = seen;
                LOG.error("The build in .lanyard/cache was removed, and cannot be made again: {}", e.getMessage());
            }
        }
    }

    private Look look() {
        return new Look(
                look(List.of(GameFolder.JAVA, GameFolder.PROTO, GameFolder.RESOURCES, GameFolder.LIB), ".*[^~]"),
                look(List.of(GameFolder.DATA), "(?i).*\\.(csv|json)"));
    }

    private List<String> look(List<String> parts, String names) {
        List<String> files = new ArrayList<>();
        for (String part : parts) {
            try {
                for (String name : game.tree(part).names("")) {
                    File file = game.root().resolve(part).resolve(name).toFile();
                    if (name.matches(names)) {
                        files.add(file + " " + file.length() + " " + file.lastModified());
                    }
                }
            } catch (IOException | UncheckedIOException changingRightNow) {
                files.add(part);
            }
        }
        return files;
    }
}
