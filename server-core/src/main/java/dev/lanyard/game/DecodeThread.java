package dev.lanyard.game;

import dev.lanyard.bus.GameEnd;
import dev.lanyard.codec.Wrapped;
import dev.lanyard.game.meters.ThreadMeter;
import dev.lanyard.game.rules.Route;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.link.GameBatch;
import dev.lanyard.link.Lane;
import dev.lanyard.link.Origin;
import dev.lanyard.link.ToGame;
import dev.lanyard.protocol.MalformedException;
import dev.lanyard.protocol.Protocol;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The work of the thread that reads the links: it turns each of their batches into a batch of inputs. */
final class DecodeThread implements ToGame, GameEnd.Game {
    private final Gateways gateways;
    private final Protocol protocol;
    private final Inputs inputs;
    private final ThreadMeter meter;
    private final Runnable onStop;
    private List<Input> batch = new ArrayList<>();
    private Lane source = Lane.nowhere();
    private Rules rules;
    private boolean stopped;

    DecodeThread(Gateways gateways, Inputs inputs, ThreadMeter meter, Runnable onStop) {
        this.gateways = gateways;
        rules = gateways.stage().rules();
        protocol = rules.codec().protocol().newProtocol();
        this.inputs = inputs;
        this.meter = meter;
        this.onStop = onStop;
    }

    /** The bytes need an array of their own, since the inputs point into it until the main loop has recorded them. */
    @Override
    public boolean received(Lane lane, ByteBuf bytes) {
        long start = System.nanoTime();
        if (!lane.equals(source)) {
            source = lane;
            inputs.execute(() -> gateways.outbox().countFor(lane));
        }
        // Once a batch: the world shares its cache line with what the main loop writes for every request.
        rules = gateways.stage().rules();
        batch = new ArrayList<>(batch.size());
        stopped = false;
        GameBatch.read(bytes, this);
        inputs.add(batch);
        meter.offered(batch.size());
        meter.worked(batch.size(), System.nanoTime() - start);
        return !stopped;
    }

    @Override
    public void linked(Lane lane) {
        inputs.execute(() -> gateways.outbox().open(lane));
    }

    @Override
    public void broken(Lane lane) {
        inputs.execute(() -> gateways.broken(lane));
    }

    @Override
    public void gone(Lane lane) {
        inputs.execute(() -> gateways.gone(lane));
    }

    /** Nothing more will come, so the game stops. */
    void end() {
        onStop.run();
        inputs.execute(gateways.outbox()::releaseAll);
        inputs.add(new Input.Stop());
    }

    /** Has the main loop do something for the lane that is being read, in its turn among the requests. */
    private void inTurn(Consumer<Lane> work) {
        Lane lane = source;
        batch.add(new Input.Errand(world -> work.accept(lane)));
    }

    @Override
    public void request(long session, int id, ByteBuf source, int index, int length) {
        byte[] bytes = source.array();
        int offset = source.arrayOffset() + index;
        if (id == Wire.BUG || id == Wire.CHARACTERS) {
            batch.add(ownRequest(session, id, ByteBufUtil.getBytes(source, index, length)));
        } else {
            batch.add(
                    Wire.isCall(id)
                            ? unwrap(session, id, bytes, offset, length)
                            : decode(rules, session, 0, id, bytes, offset, length));
        }
    }

    private Input unwrap(long session, int call, byte[] bytes, int offset, int length) {
        try {
            Wrapped request = rules.codec().unwrap(bytes, offset, length);
            return decode(rules, session, call, request.id(), bytes, request.offset(), request.length());
        } catch (MalformedException e) {
            return new Input.Unusable(
                    session, call, Wire.FIRST_CALL, Codes.MALFORMED, e.reason(), bytes, offset, length);
        }
    }

    /** Any thread may call it. */
    static Input decode(Rules rules, long session, int call, int id, byte[] bytes, int offset, int length) {
        Route route = rules.request(id);
        if (route == null) {
            return new Input.Unusable(
                    session, call, id, Codes.UNKNOWN_ID, rules.names().noHandler(id), bytes, offset, length);
        }
        MalformedException problem;
        try {
            return new Input.Request(
                    session,
                    call,
                    rules,
                    route,
                    rules.codec().decode(route.type(), bytes, offset, length),
                    bytes,
                    offset,
                    length);
        } catch (MalformedException e) {
            problem = e;
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            // A message's constructor is the game's code, and whatever it does fails this request alone.
            problem = new MalformedException("Reading it threw " + e);
        }
        return new Input.Unusable(session, call, id, Codes.MALFORMED, problem.reason(), bytes, offset, length);
    }

    private Input ownRequest(long session, int id, byte[] body) {
        try {
            return id == Wire.BUG
                    ? new Input.Bug(session, protocol.readBugNote(body))
                    : new Input.Characters(session, protocol.readCharacterRequest(body));
        } catch (MalformedException e) {
            return new Input.Unusable(session, 0, id, Codes.MALFORMED, e.reason(), body, 0, body.length);
        }
    }

    @Override
    public void presence(long session, boolean connected) {
        inTurn(lane -> gateways.presence(lane, session, connected));
    }

    @Override
    public void revoke(byte[] ticket) {
        Ticket revoked = Ticket.decode(ticket);
        inTurn(lane -> gateways.seats().revoke(revoked));
    }

    @Override
    public void login(long session, byte[] body, Origin origin) {
        try {
            batch.add(new Input.LoginAttempt(source, session, protocol.readLogin(body), origin));
        } catch (MalformedException e) {
            throw new IllegalArgumentException("The gateway has passed on a login that cannot be read.", e);
        }
    }

    @Override
    public void rejoin(long session, byte[] ticket) {
        Ticket decoded = Ticket.decode(ticket);
        inTurn(lane -> gateways.rejoin(lane, session, decoded));
    }

    @Override
    public void drained(long session) {
        inTurn(lane -> gateways.outbox().drained(session));
    }

    @Override
    public void listed() {
        inTurn(gateways::listed);
    }

    @Override
    public void leave(long session) {
        inTurn(lane -> gateways.leave(lane, session));
    }

    @Override
    public void stop() {
        stopped = true;
    }
}
