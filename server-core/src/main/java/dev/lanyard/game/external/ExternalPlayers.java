package dev.lanyard.game.external;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.Login;
import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.login.Admission;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.game.sessions.Presence;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.storage.database.Store;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells an external game of logins and logouts, and waits for its answers. Used on the bus's loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Publishing does not fail; it finds nobody.
final class ExternalPlayers implements Admission, Presence {
    private static final Logger LOG = LoggerFactory.getLogger(ExternalPlayers.class);
    private static final int LOGIN_SECONDS = 10;

    /** A game need not answer a logout. */
    private static final int LOGOUT_SECONDS = 1;

    final GameSessions sessions;

    private final Requests game;
    private final Map<String, Player> byName = new HashMap<>();
    private boolean stopping;

    /** The way to the game. */
    interface Requests {
        /** Completes, in order, with whether anyone got it. */
        CompletableFuture<Boolean> publish(int id, byte[] frame);

        boolean isHeard();
    }

    private enum State {
        LOGGING_IN,
        REJOINING,
        PLAYING,
        /** The session is over, and the game has yet to be told. */
        LEFT,
        /** The game has been told. Its answer must not pass for that to the next login. */
        LOGGING_OUT
    }

    /** A name that the game has been told of. */
    private static final class Player {
        final GameSession session;
        final String name;
        final CompletableFuture<Void> forgotten = new CompletableFuture<>();
        State state;
        int ticksWaited;

        Player(GameSession session, State state) {
            this.session = session;
            this.name = session.ticket.name();
            this.state = state;
        }

        boolean isJoining() {
            return state == State.LOGGING_IN || state == State.REJOINING;
        }
    }

    ExternalPlayers(Requests game, Store store) {
        this.game = game;
        sessions = new GameSessions(this, store);
    }

    /** Accounts, tokens and resuming are the game's own business, so Lanyard's rules see a guest. */
    static Login asGuest(Login login) {
        return new Login(login.name(), login.password(), "", false, false, login.joinPassword(), false);
    }

    @Override
    public void check(Login login, boolean takeover) {
        if (takeover) {
            throw LoginRefusedException.nameInUse();
        }
    }

    @Override
    public CompletableFuture<List<CharacterSlot>> load(String name) {
        Player last = byName.get(Names.key(name));
        return last == null
                ? CompletableFuture.completedFuture(List.of())
                : last.forgotten.thenApply(done -> List.of());
    }

    @Override
    public void join(GameSession session, byte[] frame, LoginReply welcome) {
        logIn(new Player(session, State.LOGGING_IN), frame);
    }

    @Override
    public void rejoin(GameSession session) {
        logIn(new Player(session, State.REJOINING), Frames.login(session.ticket.name(), true));
    }

    private void logIn(Player player, byte[] frame) {
        if (!stopping) {
            byName.put(Names.key(player.name), player);
            game.publish(Wire.LOGIN, frame);
        }
    }

    /** Takes a frame with the id of logins, and says whether it was an answer. If not, it is a message like any other. */
    boolean answered(String name, Frame frame, int code) {
        Player player = byName.get(Names.key(name));
        if (player == null || player.state == State.PLAYING || player.state == State.LEFT) {
            return false;
        }
        GameSession session = player.session;
        if (player.state == State.LOGGING_IN) {
            session.link.next().loginAnsweredWith(session.id, code, frame.body());
        } else if (player.state == State.REJOINING && code == Codes.OK) {
            session.link.next().rejoined(session.id, true);
        } else if (player.state == State.REJOINING) {
            sessions.kick(session.link, session.id, Codes.KICKED, "The game has restarted. Log in again.");
        }
        if (player.isJoining() && code == Codes.OK) {
            player.state = State.PLAYING;
            session.reissue(session.ticket);
        } else {
            forget(player);
        }
        return true;
    }

    @Override
    public void routed(GameSession session) {}

    /** The channels have no message for it. After a broken link, the gateway repeats the logins that had no answer. */
    @Override
    public void connectionChanged(GameSession session) {
        Player player = byName.get(Names.key(session.ticket.name()));
        if (player != null && player.isJoining() && !session.link.isOpen()) {
            sessions.leave(session);
        }
    }

    @Override
    public void leave(GameSession session) {
        Player player = byName.get(Names.key(session.ticket.name()));
        if (player != null) {
            player.state = State.LEFT;
            logOut(player);
        }
    }

    private void logOut(Player player) {
        if (game.isHeard()) {
            player.state = State.LOGGING_OUT;
            player.ticksWaited = 0;
            game.publish(Wire.LOGIN, Frames.login(player.name, false)).thenAccept(heard -> {
                if (!heard) {
                    player.state = State.LEFT;
                }
            });
        }
    }

    /** The game is not told: it has refused the player, or knows that they have left. */
    private void forget(Player player) {
        byName.remove(Names.key(player.name));
        if (player.isJoining()) {
            sessions.leave(player.session);
        }
        player.forgotten.complete(null);
    }

    void tick() {
        for (Player player : List.copyOf(byName.values())) {
            if (player.state == State.LEFT) {
                logOut(player);
            } else if (player.state == State.LOGGING_OUT
                    && ++player.ticksWaited > LOGOUT_SECONDS * RedisBus.TICKS_PER_SECOND) {
                forget(player);
            } else if (player.isJoining() && ++player.ticksWaited > LOGIN_SECONDS * RedisBus.TICKS_PER_SECOND) {
                timeOut(player);
            }
        }
    }

    private void timeOut(Player player) {
        LOG.atWarn()
                .addKeyValue("player", player.name)
                .log("The game has not answered the login of {} with a frame of pid 1", player.name);
        GameSession session = player.session;
        String reason = "The game did not answer the login within " + LOGIN_SECONDS + " s.";
        if (player.state == State.REJOINING) {
            sessions.evict(session, Codes.KICKED, reason);
        } else {
            session.link.next().loginAnswered(session.id, LoginReply.refused(Codes.LOGIN_REFUSED, reason), session.id);
            sessions.leave(session);
        }
    }

    /** Logs everyone out, and tells the game of no more logins. */
    void stop() {
        stopping = true;
        sessions.all().forEach(sessions::leave);
    }

    /** Whether the game has heard of every departure, and has had its time to answer. */
    boolean isEmpty() {
        return byName.isEmpty();
    }
}
