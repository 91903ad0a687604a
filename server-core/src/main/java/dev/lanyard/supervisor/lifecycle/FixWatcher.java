package dev.lanyard.supervisor.lifecycle;

import dev.lanyard.link.control.Daemons;
import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.storage.project.SourceWatcher;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Watches a game's files after a failed start, when no game process is there to watch them. Used on the {@link SupervisorLoop}. */
final class FixWatcher {
    private final Path game;
    private final SupervisorLoop loop;
    private final Runnable onSaved;
    private CountDownLatch failed = new CountDownLatch(1);
    private @Nullable Thread thread;

    FixWatcher(Path game, SupervisorLoop loop, Runnable onSaved) {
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
