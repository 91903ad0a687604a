package dev.lanyard.project;

import dev.lanyard.admin.ProblemException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Notices when a game folder's sources are saved. It looks at the files' sizes and times a few times a second, which
 * works alike on every system, on network drives, and with editors that save by renaming.
 */
public final class SourceWatcher {
    private static final long LOOK_MILLIS = 250;

    /** An editor that saves several files, or one in several writes, is done within this. */
    private static final long SETTLE_MILLIS = 50;

    private final GameFolder game;
    private List<String> seen;

    public SourceWatcher(GameFolder game) {
        this.game = game;
        seen = look();
    }

    /** Runs the compiler once for nothing: its first run in a process takes several times as long as later ones. */
    public void warmUp() {
        try {
            BuildCache.rehearse(game);
        } catch (IOException | ProblemException e) {
            LoggerFactory.getLogger(SourceWatcher.class).debug("The compiler was not warmed up: {}", e.toString());
        }
    }

    /** Returns when the sources differ from the last time. */
    public void awaitChange() throws InterruptedException {
        List<String> now = seen;
        while (now.equals(seen)) {
            Thread.sleep(LOOK_MILLIS);
            now = look();
        }
        do {
            seen = now;
            Thread.sleep(SETTLE_MILLIS);
            now = look();
        } while (!now.equals(seen));
    }

    private List<String> look() {
        List<String> files = new ArrayList<>();
        for (String part : List.of(GameFolder.JAVA, GameFolder.PROTO, GameFolder.RESOURCES, GameFolder.LIB)) {
            try {
                for (String name : game.tree(part).names("")) {
                    File file = game.root().resolve(part).resolve(name).toFile();
                    if (!file.getName().startsWith(".") && !file.getName().endsWith("~")) {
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
