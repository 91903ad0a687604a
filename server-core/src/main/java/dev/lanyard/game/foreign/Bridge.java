package dev.lanyard.game.foreign;

import static java.util.Objects.requireNonNull;

import dev.lanyard.accounts.Doorman;
import dev.lanyard.bus.Bus;
import dev.lanyard.bus.GameEnd;
import dev.lanyard.game.foreign.Guest.State;
import dev.lanyard.link.Lane;
import dev.lanyard.protocol.Frame;
import dev.lanyard.protocol.MalformedException;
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
final class Bridge implements GameEnd.Game, Bus.Watcher {
    static final String RESPONSES = "BA_RESP";

    private static final Logger LOG = LoggerFactory.getLogger(Bridge.class);

    /** Completes when the game first listens. */
    final CompletableFuture<Void> ready = new CompletableFuture<>();

    final Figures figures = new Figures();
    final RequestChannel requests;
    final Guests guests;

    private final Bus bus;
    private final GameEnd end;
    private final Map<Lane, LinkReader> links = new LinkedHashMap<>();
    private boolean started;
    private boolean flushDue;
    private long unusable;

    Bridge(Bus bus, GameEnd end, Settings settings, Doorman doorman) {
        this.bus = bus;
        this.end = end;
        requests = new RequestChannel(bus, figures, this::gameListens);
        guests = new Guests(settings, doorman, requests, this::execute);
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
    public void linked(Lane lane) {
        links.put(lane, new LinkReader(lane, this));
    }

    @Override
    public boolean received(Lane lane, ByteBuf batch) {
        flushSoon();
        return requireNonNull(links.get(lane)).read(batch);
    }

    @Override
    public void broken(Lane lane) {
        lane.close();
        links.remove(lane);
        // The gateway asks again for those whose answer it has not had.
        guestsAt(lane).filter(guest -> guest.state != State.PLAYING).forEach(guests::leave);
    }

    @Override
    public void gone(Lane lane) {
        guestsAt(lane).forEach(guests::leave);
        LinkReader link = links.get(lane);
        if (link != null) {
            link.inTurn(() -> {
                flush();
                links.remove(lane);
                lane.close();
                lane.pipe.close();
            });
        }
    }

    Stream<Guest> guestsAt(Lane lane) {
        return guests.all().stream().filter(guest -> guest.lane.gateway == lane.gateway);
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
        Lane.share(
                sessions.build().toArray(),
                session -> requireNonNull(guests.get(session)).lane,
                (lane, own) -> lane.send(own, frame));
    }

    void flushSoon() {
        if (!flushDue) {
            flushDue = true;
            bus.loop.execute(this::flush);
        }
    }

    private void flush() {
        flushDue = false;
        for (Lane lane : links.keySet()) {
            ByteBuf batch = lane.take();
            if (batch != null) {
                lane.pipe.write(batch);
            }
        }
    }
}
