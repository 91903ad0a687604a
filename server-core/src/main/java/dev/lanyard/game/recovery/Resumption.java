package dev.lanyard.game.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.world.World;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.login.GatewayEvents;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.GameClock;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.link.frames.GatewayLink;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a recovered world from where it was to running again. It is held while the gateways come back and get what they
 * have missed, and while today's code is loaded; and after that for as long as its next event would end the game again.
 * It belongs to the main loop.
 */
public final class Resumption {
    private static final Logger LOG = LoggerFactory.getLogger(Resumption.class);

    /** Several times as long as a gateway takes to find a new game. */
    private static final Duration GATHERING = Duration.ofSeconds(2);

    private final CurrentWorld currentWorld;
    private final GameJournal journal;
    private final GameSessions sessions;
    private final GatewayEvents gateways;
    private final InputQueue inputs;
    private final Outbox outbox;
    private final GameClock clock;
    private final Consumer<Recovered> finishWork;

    /** The gateways that had sessions and have not come back, each with the closed link that stands in for it. */
    private final Map<Long, GatewayLink> awaited = new LinkedHashMap<>();

    /** Those that have linked to this process. One whose last session had left may still have missed its last answers. */
    private final Set<Long> returned = new HashSet<>();

    /** Those whose sessions may have missed output for good. */
    private final List<GatewayLink> behind = new ArrayList<>();

    private final CompletableFuture<Boolean> gathered = new CompletableFuture<>();

    private @Nullable Recovered recovered;
    private volatile @Nullable String heldBefore;

    /** {@code finishWork} sees to what the last process left undone, when the world goes on. */
    public Resumption(
            CurrentWorld currentWorld,
            GameJournal journal,
            GameSessions sessions,
            GatewayEvents gateways,
            InputQueue inputs,
            Outbox outbox,
            GameClock clock,
            Consumer<Recovered> finishWork) {
        this.currentWorld = currentWorld;
        this.journal = journal;
        this.sessions = sessions;
        this.gateways = gateways;
        this.inputs = inputs;
        this.outbox = outbox;
        this.clock = clock;
        this.finishWork = finishWork;
    }

    /**
     * Holds the world, and takes up its sessions.
     *
     * @param characters loads a name's
     * @param timer runs something on any thread after a while
     * @param catchUp moves to today's code and tables, if they are other ones
     */
    public void begin(
            Recovered found,
            Function<String, List<CharacterSlot>> characters,
            BiConsumer<Duration, Runnable> timer,
            Supplier<CompletableFuture<?>> catchUp) {
        recovered = found;
        hold(true);
        journal.change(found.crash());
        for (Change.Kick kick : List.copyOf(found.processState().kicks())) {
            sessions.rememberKick(kick.gateway(), kick.session(), kick.code(), kick.reason());
        }
        List.copyOf(found.processState().sessions()).forEach(session -> takeUp(session, characters));
        timer.accept(GATHERING, () -> inputs.urgently().execute(() -> gathered.complete(true)));
        var unused = gathered.thenCompose(done -> catchUp.get())
                .whenCompleteAsync((done, failure) -> caughtUp(), inputs.urgently());
        if (awaited.isEmpty()) {
            gathered.complete(true);
        }
    }

    private void takeUp(Change.Session was, Function<String, List<CharacterSlot>> characters) {
        Ticket ticket = Ticket.decode(was.ticket().getBytes(UTF_8));
        GatewayLink link =
                was.id() < 0 ? GatewayLink.nowhere() : awaited.computeIfAbsent(was.gateway(), GatewayLink::closed);
        GameSession session = sessions.add(was.id(), link, ticket, characters.apply(ticket.name()), was.newcomer());
        currentWorld.world().game().player(was.player()).ifPresent(player -> {
            session.connected = player.isConnected();
            sessions.play(
                    session, session.character(player.character()).orElse(session.characters.get(0)), player.id());
        });
    }

    /** A gateway has listed its sessions on a new link, and its unconfirmed requests follow. */
    public void linked(GatewayLink link, long seen, Map<Long, Long> heldFrom) {
        Recovered found = recovered;
        if (found == null) {
            return;
        }
        Change.Crash crash = found.crash();
        link.fatalRequest = crash.fatal() && crash.gateway() == link.gateway ? crash.request() : -1;
        awaited.remove(link.gateway);
        if (returned.add(link.gateway)) {
            sessions.all().stream()
                    .filter(session -> session.isAt(link))
                    .forEach(session -> outbox.route(session.id, link));
            link.caughtUp = found.backlog().resend(link, seen, heldFrom, outbox.protocol);
            if (!link.caughtUp && inputs.isHolding()) {
                behind.add(link);
            }
        }
        if (awaited.isEmpty() || link.local) {
            gathered.complete(true);
        }
    }

    private void caughtUp() {
        Change.Crash crash = journal.processState().crash();
        if (crash != null && crash.fatal() && crash.request() < 0) {
            heldBefore = crash.method();
            LOG.error(
                    "The game is paused just before {}, which it could not finish. Save a fix, and it goes on from there",
                    crash.method());
        } else {
            release();
        }
    }

    /** Any thread: the method that the world is held before; null if it is not. */
    public @Nullable String heldBefore() {
        return heldBefore;
    }

    /** Goes on from the fatal event, if the world is held before one. */
    public void retry() {
        if (heldBefore != null) {
            heldBefore = null;
            journal.change(new Change.Retry());
            release();
        }
    }

    private void release() {
        Recovered found = requireNonNull(recovered);
        World world = currentWorld.world();
        hold(false);
        finishWork.accept(found);
        // After a crash in the middle of an event's output, the sessions may be a step behind the world.
        world.game().players().stream()
                .filter(player -> sessions.ofPlayer(player.id()) == null)
                .forEach(player -> world.leave(player.id()));
        behind.forEach(gateways::broken);
        awaited.values().forEach(gateways::lost);
        Change.Crash crash = found.crash();
        // A verdict outlasts its request, which an earlier process may have skipped.
        if (crash.fatal() && crash.request() >= journal.processState().nextRequest(crash.gateway())) {
            LOG.error("The game goes on without a request that {} could not finish", crash.method());
        }
        LOG.info(
                "The world goes on at {} ms of game time (rooms: {}, players: {})",
                world.now(),
                world.roomCount(),
                world.game().players().size());
    }

    private void hold(boolean on) {
        inputs.hold(on);
        boolean paused = on || journal.processState().isPaused();
        clock.setPaused(paused);
        outbox.setPaused(paused);
    }
}
