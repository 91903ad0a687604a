package dev.lanyard.game;

import dev.lanyard.accounts.Claim;
import dev.lanyard.accounts.Doorman;
import dev.lanyard.accounts.Identity;
import dev.lanyard.accounts.Refused;
import dev.lanyard.accounts.Secrets;
import dev.lanyard.link.Lane;
import dev.lanyard.protocol.ClientKind;
import dev.lanyard.protocol.Login;
import dev.lanyard.protocol.LoginReply;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.store.Store;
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
final class Logins {
    private static final Logger LOG = LoggerFactory.getLogger(Logins.class);

    private static final String SUPERSEDED = "You logged in from somewhere else.";

    private final Settings settings;
    private final Store store;
    private final Doorman doorman;
    private final Seats seats;
    private final Saver saver;
    private final Selection selection;
    private final Outbox outbox;
    private final Stage stage;
    private final Executor loop;
    private final Map<String, CompletableFuture<?>> lastInLine = new HashMap<>();

    /** The seats whose names had no saves when they were taken. */
    private final Set<Seat> newcomers = Collections.newSetFromMap(new WeakHashMap<>());

    /** Logins that have been promised a place, and are loading. */
    private int arriving;

    private long lastTestPlayer;

    Logins(
            Settings settings,
            Store store,
            Doorman doorman,
            Seats seats,
            Saver saver,
            Selection selection,
            Outbox outbox,
            Stage stage,
            Executor loop) {
        this.settings = settings;
        this.store = store;
        this.doorman = doorman;
        this.seats = seats;
        this.saver = saver;
        this.selection = selection;
        this.outbox = outbox;
        this.stage = stage;
        this.loop = loop;
    }

    void attempt(Input.LoginAttempt attempt) {
        long session = attempt.session();
        inTurn(
                attempt.login().name(),
                () -> identify(attempt),
                refusal -> attempt.lane()
                        .next()
                        .loginAnswered(session, explain(refusal.reply(), attempt.login()), session));
    }

    /** Someone whose client has crashed is refused their own name, and should hear why and for how long. */
    private LoginReply explain(LoginReply refusal, Login login) {
        boolean kept = refusal.code() == Codes.NAME_IN_USE
                && stage.world()
                        .game()
                        .player(login.name())
                        .filter(player -> !player.isConnected()
                                && outbox.laneOf(player.id()).isOpen())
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
    void rejoin(Lane lane, long session, Ticket ticket) {
        // While they load, their place is not free for a newcomer.
        arriving++;
        inTurn(
                ticket.name(),
                () -> doorman.readmit(ticket.name(), ticket.address())
                        .thenApplyAsync(allowed -> saver.load(ticket.name()), store.thread)
                        .whenCompleteAsync((characters, failure) -> arriving--, loop)
                        .thenAccept(characters -> {
                            if (seats.named(ticket.name()) != null) {
                                throw new Refused(SUPERSEDED);
                            } else if (lane.isOpen()) {
                                lane.next().rejoined(session);
                                seat(new Seat(session, ticket, characters), lane, true);
                            }
                        }),
                refusal ->
                        seats.kick(lane, session, Codes.KICKED, refusal.reply().reason()));
    }

    /** Seats a test player unless they are in, and gives their session. The future completes on the main loop. */
    CompletableFuture<Long> seatTestPlayer(String name) {
        CompletableFuture<Long> seated = new CompletableFuture<>();
        inTurn(
                name,
                () -> CompletableFuture.supplyAsync(() -> saver.load(name), store.thread)
                        .thenAcceptAsync(
                                characters -> {
                                    Seat holder = seats.named(name);
                                    if (holder == null) {
                                        seat(
                                                new Seat(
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
                                                Lane.nowhere(),
                                                false);
                                    } else if (!holder.isTestPlayer()) {
                                        throw new Refused(
                                                name + " is a real player. Give the test player another name.");
                                    }
                                    seated.complete(holder == null ? lastTestPlayer : holder.session);
                                },
                                loop),
                seated::completeExceptionally);
        return seated;
    }

    private void inTurn(String name, Supplier<CompletableFuture<Void>> steps, Consumer<Refused> onRefusal) {
        String key = Names.key(name);
        CompletableFuture<?> done = lastInLine
                .getOrDefault(key, CompletableFuture.completedFuture(true))
                .thenCompose(before -> steps.get())
                .handleAsync(
                        (unused, failure) -> {
                            if (failure != null) {
                                onRefusal.accept(Refused.because(name, failure));
                            }
                            return true;
                        },
                        loop);
        lastInLine.put(key, done);
        done.thenRun(() -> lastInLine.remove(key, done));
    }

    private CompletableFuture<Void> identify(Input.LoginAttempt attempt) {
        Login login = attempt.login();
        Seat holder = seats.named(login.name());
        boolean owns = holder != null
                && (holder.session == attempt.session()
                        || holder.ticket.isProvedBy(login.token(), System.currentTimeMillis()));
        Claim claim = new Claim(login, attempt.origin(), holder != null, owns, owns && newcomers.contains(holder));
        return doorman.identify(claim)
                .thenComposeAsync(
                        identity -> {
                            if (!attempt.lane().isOpen()) {
                                // Its gateway will ask again, on the next link.
                                return CompletableFuture.completedFuture(null);
                            } else if (seats.named(login.name()) != holder) {
                                return identify(attempt); // The session that the verdict rests on has ended meanwhile.
                            } else if (holder != null && holder.session == attempt.session()) {
                                return register(attempt.lane(), holder, claim, identity);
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
                                seats.evict(holder, Codes.KICKED, SUPERSEDED, stage.world());
                            } else if (seats.count() + arriving >= settings.get(Keys.MAX_PLAYERS)) {
                                throw Refused.full();
                            }
                            return admit(attempt.lane(), attempt.session(), claim, identity);
                        },
                        loop);
    }

    private void checkBuild(Login login) {
        ClientKind client = login.client();
        if (client.differsFrom(stage.rules()::messageHash)) {
            String build = client.build().isEmpty() ? "build" : "build (" + client.build() + ")";
            if (settings.get(Keys.REFUSE_OUTDATED)) {
                throw new Refused("Your " + build + " has other messages than the server. Get the current one ("
                        + Keys.REFUSE_OUTDATED.key() + ").");
            }
            LOG.atWarn()
                    .addKeyValue("player", login.name())
                    .log("{} has an outdated {}: its messages are not the game's", login.name(), build);
        }
    }

    private void resume(Seat seat, Input.LoginAttempt attempt) {
        Lane lane = attempt.lane();
        LoginReply reply = welcome(seat.ticket, true);
        if (outbox.laneOf(seat.session).equals(lane)) {
            lane.next().loginAnswered(attempt.session(), reply, seat.session);
        } else {
            seats.move(seat, lane);
            lane.next().loginMoved(attempt.session(), reply, seat.session);
        }
        seats.reissue(
                seat,
                seat.ticket.from(attempt.origin().address(), attempt.login().client()));
    }

    private CompletableFuture<Void> admit(Lane lane, long session, Claim claim, Identity identity) {
        Ticket ticket =
                newTicket(claim.login().name(), claim, identity, claim.login().resume());
        arriving++;
        return CompletableFuture.supplyAsync(
                        () -> {
                            List<Seat.Figure> characters = saver.load(ticket.name());
                            doorman.admit(claim, identity, ticket.token(), ticket.expires());
                            return characters;
                        },
                        store.thread)
                .whenCompleteAsync((characters, failure) -> arriving--, loop)
                .thenAccept(characters -> {
                    if (lane.isOpen()) {
                        lane.next().loginAnswered(session, welcome(ticket, false), session);
                        seat(new Seat(session, ticket, characters), lane, false);
                    }
                });
    }

    /** A guest who is playing registers their name, and plays on. */
    private CompletableFuture<Void> register(Lane lane, Seat seat, Claim claim, Identity identity) {
        Ticket ticket = newTicket(seat.ticket.name(), claim, identity, seat.ticket.resumable());
        return CompletableFuture.runAsync(
                        () -> doorman.admit(claim, identity, ticket.token(), ticket.expires()), store.thread)
                .thenRunAsync(
                        () -> {
                            seats.reissue(
                                    seat,
                                    ticket.choosing(seat.ticket.character()).by(seat.ticket.client()));
                            lane.next().loginAnswered(seat.session, welcome(ticket, false), seat.session);
                        },
                        loop);
    }

    private void seat(Seat seat, Lane lane, boolean rejoined) {
        if (seat.characters.stream().noneMatch(character -> character.stored)) {
            newcomers.add(seat);
        }
        seats.add(seat, lane);
        selection.seat(seat, rejoined, stage.world());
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
