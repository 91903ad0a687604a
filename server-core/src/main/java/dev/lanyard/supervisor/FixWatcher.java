package dev.lanyard.supervisor;

import dev.lanyard.link.control.Daemons;
import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.storage.project.SourceWatcher;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Notices that a game's files are saved after its start has failed, when no game is there to. Used on the {@link Loop}. */
final class FixWatcher {
    private final Path game;
    private final Loop loop;
    private final Runnable onSaved;
    private CountDownLatch failed = new CountDownLatch(1);
    private @Nullable Thread thread;

    FixWatcher(Path game, Loop loop, Runnable onSaved) {
        this.game = game;
        this.loop = loop;
        this.onSaved = onSaved;
    }

    /** Remembers the files that a start finds, so that a fix which is saved while it fails counts too. */
    void starting() {
        stop();
        CountDownLatch failure = new CountDownLatch(1);
        failed = failure;
        thread = Daemons.start("watch", () -> {
            Optional<SourceWatcher> watcher = GameFolder.at(game).map(SourceWatcher::new);
            if (watcher.isPresent()) {
                failure.await();
                var unused = watcher.get().awaitChange();
                loop.execute(onSaved);
            }
        });
    }

    void failed() {
        failed.countDown();
    }

    void stop() {
        if (thread != null) {
            thread.interrupt();
            thread = null;
        }
    }
}
