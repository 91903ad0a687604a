package dev.lanyard.gateway.session;

import dev.lanyard.admin.Exchange;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.traffic.Tap;
import dev.lanyard.gateway.limits.Totals;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;

/** Answers the frames that will not reach the game, counts them, and shows them on the Traffic page. */
public final class Refusals {
    static final String CLOSED_FIRST = "The connection closed before the game took this request.";

    private final Totals totals;
    private final Tap tap;

    public Refusals(Totals totals, Tap tap) {
        this.totals = totals;
        this.tap = tap;
    }

    public void refuse(Session session, int id, int code, String reason) {
        if (id != Wire.LOGIN) {
            totals.refused++;
        }
        if (tap.filter() != null) {
            show(session, id, 0, Tap.outcome(code, reason));
        }
        session.connection.refuse(id, code, reason);
    }

    /** Tells the Traffic page of a frame that has not reached the game. Its body could be a login, so it is left out. */
    public void show(Session session, int id, int length, String outcome) {
        if (tap.wants(true, id, false) && tap.wants(session.shownName())) {
            String sender = session.isLoggedIn() ? session.name : session.connection.address();
            tap.add(
                    false,
                    () -> new Exchange(
                            System.currentTimeMillis(),
                            true,
                            sender,
                            id,
                            "",
                            length,
                            -1,
                            outcome,
                            false,
                            Tap.text("Not shown: the game has not seen it.")));
        }
    }

    /** Refuses all that the session has waiting. */
    public void discardHeld(Session session) {
        for (Frame frame; (frame = session.inbox.take()) != null; ) {
            refuse(session, frame.id(), Codes.BUSY, CLOSED_FIRST);
        }
    }

    /** Refuses the requests that a player has sent to a game which was stuck, and whose world is gone. */
    public void discardStale(Session session) {
        if (session.isLoggedIn()) {
            for (Frame frame : session.inbox.takeRequests()) {
                refuse(session, frame.id(), Codes.BUSY, "The game was stuck, and has restarted without this request.");
            }
        }
    }
}
