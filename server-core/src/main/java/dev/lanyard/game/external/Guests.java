package dev.lanyard.game.external;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.Login;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.accounts.Claim;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.external.Guest.State;
import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.frames.Origin;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who is in: each name once over all gateways, by Lanyard's rules and then by the game's answer. Used on the bus's loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain handles its failure.
final class Guests {
    private static final Logger LOG = LoggerFactory.getLogger(Guests.class);
    private static final int LOGIN_SECONDS = 10;

    /** A game need not answer a logout. */
    private static final int LOGOUT_SECONDS = 1;

    private final Settings settings;
    private final Authenticator authenticator;
    private final RequestChannel game;
    private final Executor loop;
    private final Map<String, Guest> byName = new HashMap<>();
    private final Map<Long, Guest> bySession = new HashMap<>();

    Guests(Settings settings, Authenticator authenticator, RequestChannel game, Executor loop) {
        this.settings = settings;
        this.authenticator = authenticator;
        this.game = game;
        this.loop = loop;
    }

    @Nullable
    Guest get(long session) {
        return bySession.get(session);
    }

    @Nullable
    Guest named(String name) {
        return byName.get(Names.key(name));
    }

    /** Those with a session. */
    List<Guest> all() {
        return List.copyOf(bySession.values());
    }

    /** Whether the game has heard of every departure, and has had its time to answer. */
    boolean isEmpty() {
        return byName.isEmpty();
    }

    /** {@code frame} is what the game is to get. */
    void logIn(GatewayLink link, long session, Login login, Origin origin, byte[] frame) {
        // Accounts and tokens are the game's own business, so Lanyard's rules see a guest.
        Claim claim = new Claim(
                new Login(login.name(), login.password(), "", false, false, login.joinPassword(), false),
                origin,
                false,
                false);
        arrive(
                new Guest(link, session, Ticket.ofGuest(login.name(), origin.address()), false),
                () -> authenticator.identify(claim),
                frame);
    }

    void rejoin(GatewayLink link, long session, Ticket ticket) {
        Guest guest = get(session);
        if (guest != null) {
            guest.link = link;
            link.next().rejoined(session);
        } else {
            arrive(
                    new Guest(link, session, ticket, true),
                    () -> authenticator.readmit(ticket.name(), ticket.address()),
                    Frames.login(ticket.name(), true));
        }
    }

    private void arrive(Guest guest, Supplier<CompletableFuture<?>> definition, byte[] frame) {
        Guest holder = named(guest.name());
        if (!guest.link.isOpen()) {
            return;
        } else if (holder != null && holder.hasLeft()) {
            Runnable earlier = holder.successor;
            holder.successor = () -> {
                Optional.ofNullable(earlier).ifPresent(Runnable::run);
                arrive(guest, definition, frame);
            };
        } else if (holder != null) {
            refuse(guest, LoginRefusedException.nameInUse());
        } else if (bySession.size() >= settings.get(Keys.MAX_PLAYERS)) {
            refuse(guest, LoginRefusedException.full());
        } else {
            byName.put(Names.key(guest.name()), guest);
            bySession.put(guest.session, guest);
            definition.get().whenCompleteAsync((allowed, failure) -> pass(guest, frame, failure), loop);
        }
    }

    private void pass(Guest guest, byte[] frame, @Nullable Throwable failure) {
        if (guest.hasLeft()) {
            return;
        } else if (failure != null) {
            refuse(guest, LoginRefusedException.because(guest.name(), failure));
            forget(guest);
        } else {
            guest.state = State.LOGGING_IN;
            game.publish(Wire.LOGIN, frame);
        }
    }

    /** Takes a frame with the id of logins, and says whether it was an answer. If not, it is a message like any other. */
    boolean answered(Guest guest, Frame frame, int code) {
        if (guest.state == State.LOGGING_OUT) {
            forget(guest);
        } else if (guest.state != State.LOGGING_IN) {
            return false;
        } else if (code == Codes.OK) {
            guest.state = State.PLAYING;
            if (guest.rejoins) {
                guest.link.next().rejoined(guest.session);
            } else {
                guest.link.next().loginAnsweredWith(guest.session, code, frame.body());
            }
            guest.link.next().remember(guest.session, guest.ticket.encode());
        } else {
            if (guest.rejoins) {
                refuse(guest, new LoginRefusedException("The game has restarted. Log in again."));
            } else {
                guest.link.next().loginAnsweredWith(guest.session, code, frame.body());
            }
            forget(guest);
        }
        return true;
    }

    private static void refuse(Guest guest, LoginRefusedException refusal) {
        if (guest.rejoins) {
            guest.link.next().kick(guest.session, Codes.KICKED, refusal.reply().reason());
        } else {
            guest.link.next().loginAnswered(guest.session, refusal.reply(), guest.session);
        }
    }

    void kick(Guest guest, String reason) {
        if (!guest.hasLeft()) {
            guest.link.next().kick(guest.session, Codes.KICKED, reason);
            leave(guest);
        }
    }

    void leave(Guest guest) {
        boolean known = guest.state != State.AT_THE_DOOR;
        bySession.remove(guest.session, guest);
        guest.state = State.DEPARTED;
        if (known) {
            logOut(guest);
        } else {
            forget(guest);
        }
    }

    private void logOut(Guest guest) {
        if (game.isHeard()) {
            guest.state = State.LOGGING_OUT;
            guest.waited = 0;
            game.publish(Wire.LOGIN, Frames.login(guest.name(), false)).thenAccept(heard -> {
                if (!heard) {
                    guest.state = State.DEPARTED;
                }
            });
        }
    }

    private void forget(Guest guest) {
        byName.remove(Names.key(guest.name()), guest);
        bySession.remove(guest.session, guest);
        guest.state = State.DEPARTED;
        if (guest.successor != null) {
            guest.successor.run();
        }
    }

    void tick() {
        for (Guest guest : List.copyOf(byName.values())) {
            if (guest.state == State.DEPARTED) {
                logOut(guest);
            } else if (guest.state == State.LOGGING_OUT
                    && ++guest.waited > LOGOUT_SECONDS * RedisBus.TICKS_PER_SECOND) {
                forget(guest);
            } else if (guest.state == State.LOGGING_IN && ++guest.waited > LOGIN_SECONDS * RedisBus.TICKS_PER_SECOND) {
                LOG.atWarn()
                        .addKeyValue("player", guest.name())
                        .log("The game has not answered the login of {} with a frame of pid 1", guest.name());
                refuse(
                        guest,
                        new LoginRefusedException("The game did not answer the login within " + LOGIN_SECONDS + " s."));
                leave(guest);
            }
        }
    }
}
