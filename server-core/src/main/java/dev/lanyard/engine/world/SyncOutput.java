package dev.lanyard.engine.world;

import dev.lanyard.engine.protocol.Frame;
import java.util.List;

/** Sends the framework's own messages, except while a restored world works out what its players already have. */
final class SyncOutput {
    private final Host host;
    private boolean silent;

    SyncOutput(Host host) {
        this.host = host;
    }

    void silently(Runnable work) {
        silent = true;
        work.run();
        silent = false;
    }

    boolean isSilent() {
        return silent;
    }

    void send(List<LivePlayer> recipients, Class<?> type, Frame frame) {
        if (!silent) {
            host.send(recipients.stream().mapToLong(LivePlayer::id).toArray(), type, frame);
        }
    }
}
