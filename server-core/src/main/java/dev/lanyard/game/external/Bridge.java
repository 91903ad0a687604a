package dev.lanyard.game.external;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.login.GatewayEvents;
import dev.lanyard.game.login.Logins;
import dev.lanyard.game.login.LostSessions;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.redis.GameEnd;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Store;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins the gateways' links to the game's two channels. Used on the bus's loop. */
final class Bridge implements GameEnd.Game, RedisBus.Watcher {
    static final String RESPONSES = "BA_RESP";

    private static final Logger LOG = LoggerFactory.getLogger(Bridge.class);

    /** Completes when the game first listens. */
    final CompletableFuture<Void> ready = new CompletableFuture<>();

    final ExternalMeters meters = new ExternalMeters();
    final RequestChannel requests;
    final ExternalPlayers players;
    final GameSessions sessions;
    final Logins logins;
    final GatewayEvents gateways;

    private final RedisBus bus;
    private final GameEnd end;
    private final Map<GatewayLink, GatewayInput> links = new LinkedHashMap<>();
    private boolean started;
    private boolean flushDue;
    private long unusable;

    Bridge(RedisBus bus, GameEnd end, Settings settings, Store store, Authenticator authenticator) {
        this.bus = bus;
        this.end = end;
        requests = new RequestChannel(bus, meters, this::gameListens);
        players = new ExternalPlayers(requests, store);
        sessions = players.sessions;
        logins = new Logins(settings, authenticator, sessions, players, InstantSource.system(), this::execute);
        gateways = new GatewayEvents(sessions, logins, LostSessions.of(sessions, settings, bus.loop, this::execute));
        bus.subscribe(RESPONSES, this::responded);
        bus.watch(this);
    }

    /** Completes when the game may be started. */
    CompletableFuture<Void> prepare() {
        return requests.check().thenRun(() -> started = true);
    }

    /** Any thread: does something on the loop, and sends what that has for the gateways. */
    void execute(Runnable work) {
        bus.loop.execute(() -> {
            work.run();
            flushSoon();
        });
    }

    /** While the game does not listen, there are no links, so the gateways hold their players' input. */
    private void gameListens(boolean listens) {
        if (listens) {
            ready.complete(null);
            end.open(this, LinkLimits.NO_WORLD);
        } else {
            flush();
            end.suspend("the game is not subscribed to " + bus.fullName(RequestChannel.CHANNEL));
        }
    }

    @Override
    public void connected() {}

    @Override
    public void lost() {
        requests.setHeard(false);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Checking does not fail.
    public void tick() {
        if (started && bus.isAnswering()) {
            requests.check();
            players.tick();
            flush();
        }
    }

    @Override
    public void linked(GatewayLink link) {
        links.put(link, new GatewayInput(link, this));
    }

    @Override
    public boolean received(GatewayLink link, ByteBuf batch) {
        flushSoon();
        return requireNonNull(links.get(link)).read(batch);
    }

    @Override
    public void broken(GatewayLink link) {
        link.close();
        links.remove(link);
        gateways.broken(link);
    }

    @Override
    public void lost(GatewayLink link) {
        gateways.lost(link);
    }

    @Override
    public void gone(GatewayLink link) {
        gateways.gone(link);
        GatewayInput input = links.get(link);
        if (input != null) {
            input.inTurn(() -> {
                gateways.gone(link); // Logins that were under way.
                flush();
                links.remove(link);
                link.close();
                link.writer.close();
            });
        }
    }

    private void responded(byte[] message) {
        Frames.Response response;
        try {
            response = Frames.response(message);
        } catch (MalformedException e) {
            // Less and less often, since a game that does it once may do it at every tick.
            if (Long.bitCount(++unusable) == 1) {
                LOG.warn("A message on {} was dropped ({} so far). {}", bus.fullName(RESPONSES), unusable, e.reason());
            }
            return;
        }
        flushSoon();
        Frame frame = response.frame();
        if (frame == null) {
            named(response.users())
                    .forEach(session -> sessions.evict(session, Codes.KICKED, "The game has disconnected you."));
            return;
        }
        meters.responded(frame, response.code());
        meters.show(false, response.users(), frame, null);
        List<String> recipients = new ArrayList<>();
        for (String name : response.users().stream().map(Names::key).distinct().toList()) {
            if (frame.id() != Wire.LOGIN || !players.answered(name, frame, response.code())) {
                recipients.add(name);
            }
        }
        GatewayLink.share(
                named(recipients).mapToLong(session -> session.id).toArray(),
                id -> requireNonNull(sessions.get(id)).link,
                (link, own) -> link.send(own, frame));
    }

    private Stream<GameSession> named(List<String> names) {
        return names.stream().flatMap(name -> Stream.ofNullable(sessions.named(name)));
    }

    void flushSoon() {
        if (!flushDue) {
            flushDue = true;
            bus.loop.execute(this::flush);
        }
    }

    private void flush() {
        flushDue = false;
        for (GatewayLink link : links.keySet()) {
            ByteBuf batch = link.take(-1);
            if (batch != null) {
                link.writer.write(batch);
            }
        }
    }
}
