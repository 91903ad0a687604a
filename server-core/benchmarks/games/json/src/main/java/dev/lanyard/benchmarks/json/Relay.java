package dev.lanyard.benchmarks.json;

import dev.lanyard.api.Admin;
import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.GameState;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import java.util.AbstractList;
import java.util.List;

/** Passes each message on to every player, and counts how often it is encoded. */
public final class Relay implements Controller {
    @Message(20)
    record Shout(long sentAt, float x, float y) {}

    @Message(21)
    record Heard(long sentAt, List<Float> position) {}

    @GameState
    static final class Counts {
        long sends;
        long reads;
    }

    /** No encoder can write this list without reading its first item. */
    private static final class WatchedPosition extends AbstractList<Float> {
        private final Shout shout;
        private final Counts counts;

        WatchedPosition(Shout shout, Counts counts) {
            this.shout = shout;
            this.counts = counts;
        }

        @Override
        public Float get(int index) {
            counts.reads += index == 0 ? 1 : 0;
            return index == 0 ? shout.x() : shout.y();
        }

        @Override
        public int size() {
            return 2;
        }
    }

    @Handle
    void shout(Shout shout, Counts counts, Game game) {
        counts.sends++;
        // A list of players, as a room is, since "everyone" has a shorter way through the link.
        game.to(game.players()).send(new Heard(shout.sentAt(), new WatchedPosition(shout, counts)));
    }

    @Admin
    void encodings(Counts counts, Game game) {
        game.log().info(String.valueOf((double) counts.reads / counts.sends));
    }
}
