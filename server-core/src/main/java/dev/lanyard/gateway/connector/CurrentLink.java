package dev.lanyard.gateway.connector;

import dev.lanyard.link.frames.ToGame;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The link to the game, while there is one. */
public final class CurrentLink {
    private @Nullable GameLink link;

    public void set(@Nullable GameLink next) {
        link = next;
    }

    /** Null while there is no game. */
    public @Nullable GameLink get() {
        return link;
    }

    /** Null also once the game has been told to finish. */
    public @Nullable GameLink open() {
        return link == null || link.isStopped() ? null : link;
    }

    /** Writes frames that only matter to a game that is running now. */
    public void tell(Consumer<ToGame> frames) {
        GameLink game = open();
        if (game != null) {
            frames.accept(game.next());
        }
    }
}
