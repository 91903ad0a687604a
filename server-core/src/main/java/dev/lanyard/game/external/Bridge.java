package dev.lanyard.game.external;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.external.Guest.State;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.redis.GameEnd;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins the gateways' links to the game's two channels. Used on the bus's loop. */
final class Bridge implements GameEnd.Game, RedisBus.Watcher {
    static final String RESPONSES = "BA_RESP";

    private static final Logger LOG = LoggerFactory.getLogger(Bridge.class);

    /** Completes when the game first listens. */
    final CompletableFuture<Void> ready = new CompletableFuture<>();

    final ExternalMeters figures = new ExternalMeters();
    final RequestChannel requests;
    final Guests guests;

    private final RedisBus bus;
    private final GameEnd end;
    private final Map<GatewayLink, GatewayInput> links = new LinkedHashMap<>();
    private boolean started;
    private boolean flushDue;
    private long unusable;

    Bridge(RedisBus bus, GameEnd end, Settings settings, Authenticator authenticator) {
        this.bus = bus;
        this.end = end;
        requests = new RequestChannel(bus, figures, this::gameListens);
        guests = new Guests(settings, authenticator, requests, this::execute);
        bus.subscribe(RESPONSES, this::responded);
        bus.watch(this);
    }

    /** Completes when the game may be started. */
    CompletableFuture<Void> prepare() {
        return requests.look().thenRun(() -> started = true);
    }

    /** Any thread: does something on the loop, and sends what that has for the gateways. */
    void execute(Runnable work) {
        bus.loop.execute(() -> {
            work.run();
            flushSoon();
        });
    }

    /** While it does not, there are no links, so the gateways hold their players' input. */
    private void gameListens(boolean listens) {
        if (listens) {
            ready.complete(null);
            end.open(this);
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
    @SuppressWarnings("FutureReturnValueIgnored") // Looking does not fail.
    public void tick() {
        if (started && bus.isAnswering()) {
            requests.look();
            guests.tick();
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
        // The gateway asks again for those whose answer it has not had.
        guestsAt(link).filter(guest -> guest.state != State.PLAYING).forEach(guests::leave);
    }

    @Override
    public void gone(GatewayLink link) {
        guestsAt(link).forEach(guests::leave);
        GatewayInput input = links.get(link);
        if (input != null) {
            input.inTurn(() -> {
                flush();
                links.remove(link);
                link.close();
                link.writer.close();
            });
        }
    }

    Stream<Guest> guestsAt(GatewayLink link) {
        return guests.all().stream().filter(guest -> guest.link.gateway == link.gateway);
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
        List<Guest> named = response.users().stream()
                .flatMap(name -> Stream.ofNullable(guests.named(name)))
                .distinct()
                .toList();
        Frame frame = response.frame();
        if (frame == null) {
            named.forEach(guest -> guests.kick(guest, "The game has disconnected you."));
            return;
        }
        figures.responded(frame, response.code());
        figures.show(false, response.users(), frame, null);
        LongStream.Builder sessions = LongStream.builder();
        for (Guest guest : named) {
            boolean answer = frame.id() == Wire.LOGIN && guests.answered(guest, frame, response.code());
            if (!answer && (guest.state == State.PLAYING || guest.state == State.LOGGING_IN)) {
                sessions.add(guest.session);
            }
        }
        GatewayLink.share(
                sessions.build().toArray(),
                session -> requireNonNull(guests.get(session)).link,
                (link, own) -> link.send(own, frame));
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
            ByteBuf batch = link.take();
            if (batch != null) {
                link.writer.write(batch);
            }
        }
    }
}
