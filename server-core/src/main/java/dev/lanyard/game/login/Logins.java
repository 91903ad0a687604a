package dev.lanyard.game.login;

import dev.lanyard.engine.protocol.ClientKind;
import dev.lanyard.engine.protocol.Login;
import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.accounts.Claim;
import dev.lanyard.game.accounts.Identity;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.accounts.Secrets;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Store;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each login from the doorman's verdict to a seat. Those under one name go one after another, so that nothing
 * races for a name, and a load always comes after the save of the session before it.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Every chain ends in inTurn, which handles its failure.
public final class Logins {
    private static final Logger LOG = LoggerFactory.getLogger(Logins.class);

    private static final String SUPERSEDED = "You logged in from somewhere else.";

    private final Settings settings;
    private final Store store;
    private final Authenticator authenticator;
    private final GameSessions sessions;
    private final Saver saver;
    private final CharacterSelection selection;
    private final Outbox outbox;
    private final CurrentWorld currentWorld;
    private final Executor loop;
    private final Map<String, CompletableFuture<?>> lastInLine = new HashMap<>();

    /** The seats whose names had no saves when they were taken. */
    private final Set<GameSession> newcomers = Collections.newSetFromMap(new WeakHashMap<>());

    /** Logins that have been promised a place, and are loading. */
    private int arriving;

    private long lastTestPlayer;

    public Logins(
            Settings settings,
            Store store,
            Authenticator authenticator,
            GameSessions sessions,
            Saver saver,
            CharacterSelection selection,
            Outbox outbox,
            CurrentWorld currentWorld,
            Executor loop) {
        this.settings = settings;
        this.store = store;
        this.authenticator = authenticator;
        this.sessions = sessions;
        this.saver = saver;
        this.selection = selection;
        this.outbox = outbox;
        this.currentWorld = currentWorld;
        this.loop = loop;
    }

    public void attempt(Input.LoginAttempt attempt) {
        long session = attempt.session();
        inTurn(
                attempt.login().name(),
                () -> identify(attempt),
                refusal -> attempt.link()
                        .next()
                        .loginAnswered(session, explain(refusal.reply(), attempt.login()), session));
    }

    /** Someone whose client has crashed is refused their own name, and should hear why and for how long. */
    private LoginReply explain(LoginReply refusal, Login login) {
        boolean kept = refusal.code() == Codes.NAME_IN_USE
                && currentWorld
                        .world()
                        .game()
                        .player(login.name())
                        .filter(player -> !player.isConnected()
                                && outbox.linkOf(player.id()).isOpen())
                        .isPresent();
        return !kept
                ? refusal
                : LoginReply.refused(
                        refusal.code(),
                        "That name is kept for up to " + settings.get(Keys.RESUME_SECONDS)
                                + " s for a player who lost their connection (" + Keys.RESUME_SECONDS.key()
                                + "). A kick frees it.");
    }

    /** Takes over a session that has no seat: the last game process had it, or its gateway was given up for dead. */
    void rejoin(GatewayLink link, long session, Ticket ticket) {
        // While they load, their place is not free for a newcomer.
        arriving++;
        inTurn(
                ticket.name(),
                () -> authenticator
                        .readmit(ticket.name(), ticket.address())
                        .thenApplyAsync(allowed -> saver.load(ticket.name()), store.thread)
                        .whenCompleteAsync((characters, failure) -> arriving--, loop)
                        .thenAccept(characters -> {
                            if (sessions.named(ticket.name()) != null) {
                                throw new LoginRefusedException(SUPERSEDED);
                            } else if (link.isOpen()) {
                                link.next().rejoined(session);
                                seat(new GameSession(session, ticket, characters), link, true);
                            }
                        }),
                refusal -> sessions.kick(
                        link, session, Codes.KICKED, refusal.reply().reason()));
    }

    /** Seats a test player unless they are in, and gives their session. The future completes on the main loop. */
    public CompletableFuture<Long> seatTestPlayer(String name) {
        CompletableFuture<Long> seated = new CompletableFuture<>();
        inTurn(
                name,
                () -> CompletableFuture.supplyAsync(() -> saver.load(name), store.thread)
                        .thenAcceptAsync(
                                characters -> {
                                    GameSession holder = sessions.named(name);
                                    if (holder == null) {
                                        seat(
                                                new GameSession(
                                                        --lastTestPlayer,
                                                        new Ticket(
                                                                name,
                                                                "",
                                                                0,
                                                                "",
                                                                false,
                                                                false,
                                                                "",
                                                                new ClientKind(true, "", "")),
                                                        characters),
                                                GatewayLink.nowhere(),
                                                false);
                                    } else if (!holder.isTestPlayer()) {
                                        throw new LoginRefusedException(
                                                name + " is a real player. Give the test player another name.");
                                    }
                                    seated.complete(holder == null ? lastTestPlayer : holder.session);
                                },
                                loop),
                seated::completeExceptionally);
        return seated;
    }

    private void inTurn(
            String name, Supplier<CompletableFuture<Void>> steps, Consumer<LoginRefusedException> onRefusal) {
        String key = Names.key(name);
        CompletableFuture<?> done = lastInLine
                .getOrDefault(key, CompletableFuture.completedFuture(true))
                .thenCompose(before -> steps.get())
                .handleAsync(
                        (unused, failure) -> {
                            if (failure != null) {
                                onRefusal.accept(LoginRefusedException.because(name, failure));
                            }
                            return true;
                        },
                        loop);
        lastInLine.put(key, done);
        done.thenRun(() -> lastInLine.remove(key, done));
    }

    private CompletableFuture<Void> identify(Input.LoginAttempt attempt) {
        Login login = attempt.login();
        GameSession holder = sessions.named(login.name());
        boolean owns = holder != null
                && (holder.session == attempt.session()
                        || holder.ticket.isProvedBy(login.token(), System.currentTimeMillis()));
        Claim claim = new Claim(login, attempt.origin(), holder != null, owns, owns && newcomers.contains(holder));
        return authenticator
                .identify(claim)
                .thenComposeAsync(
                        identity -> {
                            if (!attempt.link().isOpen()) {
                                // Its gateway will ask again, on the next link.
                                return CompletableFuture.completedFuture(null);
                            } else if (sessions.named(login.name()) != holder) {
                                return identify(attempt); // The session that the verdict rests on has ended meanwhile.
                            } else if (holder != null && holder.session == attempt.session()) {
                                return register(attempt.link(), holder, claim, identity);
                            } else if (holder != null
                                    && owns
                                    && login.resume()
                                    && holder.ticket.resumable()
                                    && identity.registered() == holder.ticket.registered()) {
                                resume(holder, attempt);
                                return CompletableFuture.completedFuture(null);
                            }
                            checkBuild(login);
                            if (holder != null) {
                                sessions.evict(holder, Codes.KICKED, SUPERSEDED, currentWorld.world());
                            } else if (sessions.count() + arriving >= settings.get(Keys.MAX_PLAYERS)) {
                                throw LoginRefusedException.full();
                            }
                            return admit(attempt.link(), attempt.session(), claim, identity);
                        },
                        loop);
    }

    private void checkBuild(Login login) {
        ClientKind client = login.client();
        if (client.differsFrom(currentWorld.definition()::messageHash)) {
            String build = client.build().isEmpty() ? "build" : "build (" + client.build() + ")";
            if (settings.get(Keys.REFUSE_OUTDATED)) {
                throw new LoginRefusedException(
                        "Your " + build + " has other messages than the server. Get the current one ("
                                + Keys.REFUSE_OUTDATED.key() + ").");
            }
            LOG.atWarn()
                    .addKeyValue("player", login.name())
                    .log("{} has an outdated {}: its messages are not the game's", login.name(), build);
        }
    }

    private void resume(GameSession seat, Input.LoginAttempt attempt) {
        GatewayLink link = attempt.link();
        LoginReply reply = welcome(seat.ticket, true);
        if (outbox.linkOf(seat.session).equals(link)) {
            link.next().loginAnswered(attempt.session(), reply, seat.session);
        } else {
            sessions.move(seat, link);
            link.next().loginMoved(attempt.session(), reply, seat.session);
        }
        sessions.reissue(
                seat,
                seat.ticket.from(attempt.origin().address(), attempt.login().client()));
    }

    private CompletableFuture<Void> admit(GatewayLink link, long session, Claim claim, Identity identity) {
        Ticket ticket =
                newTicket(claim.login().name(), claim, identity, claim.login().resume());
        arriving++;
        return CompletableFuture.supplyAsync(
                        () -> {
                            List<GameSession.CharacterSlot> characters = saver.load(ticket.name());
                            authenticator.admit(claim, identity, ticket.token(), ticket.expires());
                            return characters;
                        },
                        store.thread)
                .whenCompleteAsync((characters, failure) -> arriving--, loop)
                .thenAccept(characters -> {
                    if (link.isOpen()) {
                        link.next().loginAnswered(session, welcome(ticket, false), session);
                        seat(new GameSession(session, ticket, characters), link, false);
                    }
                });
    }

    /** A guest who is playing registers their name, and plays on. */
    private CompletableFuture<Void> register(GatewayLink link, GameSession seat, Claim claim, Identity identity) {
        Ticket ticket = newTicket(seat.ticket.name(), claim, identity, seat.ticket.resumable());
        return CompletableFuture.runAsync(
                        () -> authenticator.admit(claim, identity, ticket.token(), ticket.expires()), store.thread)
                .thenRunAsync(
                        () -> {
                            sessions.reissue(
                                    seat,
                                    ticket.choosing(seat.ticket.character()).by(seat.ticket.client()));
                            link.next().loginAnswered(seat.session, welcome(ticket, false), seat.session);
                        },
                        loop);
    }

    private void seat(GameSession seat, GatewayLink link, boolean rejoined) {
        if (seat.characters.stream().noneMatch(character -> character.stored)) {
            newcomers.add(seat);
        }
        sessions.add(seat, link);
        selection.seat(seat, rejoined, currentWorld.world());
    }

    private Ticket newTicket(String name, Claim claim, Identity identity, boolean resume) {
        long expires = System.currentTimeMillis() + TimeUnit.HOURS.toMillis(settings.get(Keys.TOKEN_HOURS));
        return new Ticket(
                name,
                Secrets.newToken(),
                expires,
                claim.origin().address(),
                identity.registered(),
                resume && settings.get(Keys.RESUME_SECONDS) > 0,
                "",
                claim.login().client());
    }

    private LoginReply welcome(Ticket ticket, boolean resumed) {
        return new LoginReply(
                Codes.OK,
                "",
                ticket.name(),
                ticket.token(),
                resumed,
                ticket.resumable() ? settings.get(Keys.RESUME_SECONDS) : 0);
    }
}
