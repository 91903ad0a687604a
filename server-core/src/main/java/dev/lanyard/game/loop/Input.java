package dev.lanyard.game.loop;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Route;
import dev.lanyard.engine.protocol.BugNote;
import dev.lanyard.engine.protocol.CharacterRequest;
import dev.lanyard.engine.protocol.Login;
import dev.lanyard.engine.world.World;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.frames.Origin;
import dev.lanyard.wire.Wire;
import java.util.function.Consumer;

/** Something for the main loop to deal with. */
public sealed interface Input {
    /** One of the requests that a gateway counts. */
    sealed interface FromPlayer extends Input {
        long session();

        /** The id that an error reply to it has. */
        int answerId();
    }

    /** A request's bytes, where they lie in the batch that brought them. */
    interface Body {
        byte[] bytes();

        int offset();

        int length();
    }

    /** {@code call} is the id of the call that wrapped it; 0 if it came bare. */
    @SuppressWarnings("ArrayRecordComponent")
    record Request(
            long session,
            int call,
            GameDefinition definition,
            Route route,
            Object message,
            byte[] bytes,
            int offset,
            int length)
            implements FromPlayer, Body {
        @Override
        public int answerId() {
            return Wire.answerId(route.id(), call);
        }
    }

    record Bug(long session, BugNote note) implements FromPlayer {
        @Override
        public int answerId() {
            return Wire.BUG;
        }
    }

    /** A request that has no handler or cannot be decoded. It takes its turn, so that its error keeps its place. */
    @SuppressWarnings("ArrayRecordComponent")
    record Unusable(long session, int call, int id, int code, String reason, byte[] bytes, int offset, int length)
            implements FromPlayer, Body {
        @Override
        public int answerId() {
            return Wire.answerId(id, call);
        }
    }

    /** {@code frame} is the login unparsed, which is how an external game gets it. */
    @SuppressWarnings("ArrayRecordComponent")
    record LoginAttempt(GatewayLink link, long session, Login login, byte[] frame, Origin origin) implements Input {}

    record Characters(long session, CharacterRequest request) implements FromPlayer {
        @Override
        public int answerId() {
            return Wire.CHARACTERS;
        }
    }

    record TaskResult(long number, Record result) implements Input {}

    /** Work of the framework's own that needs the world to stand still. */
    record Work(Consumer<World> action) implements Input {}

    /** The same, which also runs while the world is held. It runs none of the game's methods. */
    record Urgent(Runnable action) implements Input {}

    /** {@code keepWorld} leaves the world to the next process, where otherwise everyone leaves. */
    record Stop(boolean keepWorld) implements Input {}
}
