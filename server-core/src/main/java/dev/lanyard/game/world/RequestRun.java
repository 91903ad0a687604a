package dev.lanyard.game.world;

import dev.lanyard.game.rules.Call;
import dev.lanyard.game.rules.Handler;
import dev.lanyard.game.rules.Route;
import dev.lanyard.wire.Codes;

/** One request on its way through its filters and its handler. Unless it is handled, its sender gets one error. */
final class RequestRun {
    private static final int MAX_REASON = 10_000;

    final LivePlayer sender;
    boolean refused;
    boolean senderKicked;

    private final World world;
    private final Route route;
    private final Object message;

    RequestRun(World world, LivePlayer sender, Route route, Object message) {
        this.world = world;
        this.sender = sender;
        this.route = route;
        this.message = message;
    }

    Outcome run() {
        for (Handler filter : route.filters()) {
            if (filter.serves(World.typeOf(sender.room))) {
                Outcome outcome = call(filter);
                if (outcome != Outcome.HANDLED || senderKicked) {
                    return outcome == Outcome.FAILED ? outcome : Outcome.REFUSED;
                }
            }
        }
        Handler handler = route.handlerIn(World.typeOf(sender.room));
        if (handler == null) {
            String place = sender.room == null ? "outside a room" : "in " + sender.room;
            refuse(Codes.UNKNOWN_ID, "Id " + route.id() + " has no handler " + place + ".");
            return Outcome.REFUSED;
        }
        return call(handler);
    }

    private Outcome call(Handler handler) {
        Outcome outcome = world.invoke(handler, new Call(world.game, sender, sender.room, route.id(), message));
        if (outcome == Outcome.FAILED && !refused) {
            refuse(Codes.HANDLER_FAILED, handler + " failed. The server's log says why.");
        }
        return outcome;
    }

    void refuse(int code, String reason) {
        world.host.refuse(sender.id(), route.id(), code, shorten(reason));
        refused = true;
    }

    /** A reason may quote a player's message, and has to stay within the size limit all the same. */
    static String shorten(String reason) {
        return reason.length() > MAX_REASON ? reason.substring(0, MAX_REASON) : reason;
    }
}
