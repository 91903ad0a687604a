package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import dev.lanyard.api.Player;
import dev.lanyard.game.world.World;
import dev.lanyard.protocol.Login;
import dev.lanyard.protocol.LoginReply;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** Decides who may log in. Tokens stay here, outside the world, so that no snapshot holds one. */
final class Logins {
    private static final int TOKEN_BYTES = 24;

    private final Settings settings;
    private final Outbox outbox;
    private final SecureRandom random = new SecureRandom();
    private final Map<Long, Ticket> tickets = new HashMap<>();

    Logins(Settings settings, Outbox outbox) {
        this.settings = settings;
        this.outbox = outbox;
    }

    void attempt(Input.LoginAttempt attempt, World world) {
        Login login = attempt.login();
        Player holder = world.game().player(login.name()).orElse(null);
        if (!attempt.origin().local() && !settings.get(Keys.PUBLIC_GUESTS)) {
            refuse(
                    attempt,
                    Codes.LOGIN_REFUSED,
                    "Guests can log in only from the local network (" + Keys.PUBLIC_GUESTS.key() + ").");
        } else if (holder != null && !requireNonNull(tickets.get(holder.id())).isProvedBy(login.token())) {
            refuse(attempt, Codes.NAME_IN_USE, "That name is already logged in.");
        } else if (holder == null && tickets.size() >= settings.get(Keys.MAX_PLAYERS)) {
            refuse(attempt, Codes.LOGIN_REFUSED, "The server is full (" + Keys.MAX_PLAYERS.key() + ").");
        } else {
            if (holder != null) {
                world.leave(holder.id());
                kicked(holder.id(), Codes.KICKED, "You logged in from somewhere else.");
            }
            Ticket ticket = new Ticket(login.name(), newToken());
            tickets.put(attempt.session(), ticket);
            outbox.next()
                    .loginAnswered(
                            attempt.session(),
                            new LoginReply(Codes.OK, "", ticket.name(), ticket.token(), false, 0),
                            ticket.encode());
            world.join(attempt.session(), ticket.name(), false);
        }
    }

    void rejoin(long session, Ticket ticket, World world) {
        tickets.put(session, ticket);
        world.join(session, ticket.name(), true);
    }

    void leave(long session, World world) {
        world.leave(session);
        tickets.remove(session);
        outbox.next().left(session);
    }

    void kicked(long session, int code, String reason) {
        tickets.remove(session);
        outbox.next().kick(session, code, reason);
    }

    private void refuse(Input.LoginAttempt attempt, int code, String reason) {
        outbox.next().loginAnswered(attempt.session(), LoginReply.refused(code, reason), new byte[0]);
    }

    private String newToken() {
        byte[] bytes = new byte[TOKEN_BYTES];
        random.nextBytes(bytes);
        return Base64.getUrlEncoder().encodeToString(bytes);
    }
}
