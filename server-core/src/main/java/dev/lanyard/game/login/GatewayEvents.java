package dev.lanyard.game.login;

import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.link.frames.GatewayLink;
import java.util.List;

/**
 * Keeps the seats in step with what the gateways have, while their links come, break and go. A session belongs to one
 * gateway at a time, and what any other says about it is out of date. It belongs to the main loop.
 */
public record GatewayEvents(CurrentWorld currentWorld, GameSessions sessions, Logins logins, Outbox outbox) {
    /** Its players keep their places, and to the game they have dropped, since they miss messages. */
    public void broken(GatewayLink link) {
        outbox.close(link);
        seatsAt(link).forEach(seat -> currentWorld.world().setConnected(seat.session, false));
    }

    public void gone(GatewayLink link) {
        seatsAt(link).forEach(seat -> sessions.leave(seat.session, currentWorld.world()));
        outbox.closeInOrder(link);
    }

    public void rejoin(GatewayLink link, long session, Ticket ticket) {
        GameSession seat = sessions.get(session);
        if (seat != null && isAt(link, session)) {
            outbox.route(session, link);
            // The ticket may have changed in a batch that was lost.
            sessions.reissue(seat, seat.ticket);
            link.next().rejoined(session);
        } else if (!sessions.kickAgain(link, session)) {
            logins.rejoin(link, session, ticket);
        }
    }

    public void listed(GatewayLink link) {
        seatsAt(link).stream()
                .filter(seat -> !outbox.linkOf(seat.session).equals(link))
                .forEach(seat -> sessions.leave(seat.session, currentWorld.world()));
    }

    public void presence(GatewayLink link, long session, boolean connected) {
        if (isAt(link, session)) {
            currentWorld.world().setConnected(session, connected);
        }
    }

    public void leave(GatewayLink link, long session) {
        if (isAt(link, session)) {
            sessions.leave(session, currentWorld.world());
        }
        link.next().left(session);
    }

    private List<GameSession> seatsAt(GatewayLink link) {
        return sessions.all().stream().filter(seat -> isAt(link, seat.session)).toList();
    }

    private boolean isAt(GatewayLink link, long session) {
        return outbox.linkOf(session).gateway == link.gateway;
    }
}
