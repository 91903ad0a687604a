package dev.lanyard.game;

import dev.lanyard.codec.Wrapped;
import dev.lanyard.game.meters.ThreadMeter;
import dev.lanyard.game.rules.Route;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.link.GameBatch;
import dev.lanyard.link.Origin;
import dev.lanyard.link.ToGame;
import dev.lanyard.protocol.Login;
import dev.lanyard.protocol.MalformedException;
import dev.lanyard.protocol.Protocol;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the link and turns each of its batches into a batch of inputs. */
final class DecodeThread implements ToGame {
    private static final Logger LOG = LoggerFactory.getLogger(DecodeThread.class);

    private final DataInputStream link;
    private final Stage stage;
    private final Protocol protocol;
    private final Inputs inputs;
    private final ThreadMeter meter;
    private final Runnable onStop;
    private List<Input> batch = new ArrayList<>();
    private Rules rules;
    private boolean stopped;

    DecodeThread(InputStream link, Stage stage, Inputs inputs, ThreadMeter meter, Runnable onStop) {
        this.link = new DataInputStream(new BufferedInputStream(link, 64 << 10));
        this.stage = stage;
        rules = stage.rules();
        protocol = rules.codec().protocol().newProtocol();
        this.inputs = inputs;
        this.meter = meter;
        this.onStop = onStop;
    }

    void run() {

        try {
            while (!stopped) {
                // An array of its own, since the inputs point into it until the main loop has recorded them.
                byte[] bytes = new byte[link.readInt()];
                link.readFully(bytes);
                long start = System.nanoTime();
                // Once a batch: the world shares its cache line with what the main loop writes for every request.
                rules = stage.rules();
                GameBatch.read(Unpooled.wrappedBuffer(bytes), this);
                List<Input> decoded = batch;
                batch = new ArrayList<>(decoded.size());
                inputs.add(decoded);
                meter.offered(decoded.size());
                meter.worked(decoded.size(), System.nanoTime() - start);
            }
        } catch (IOException e) {
            LOG.warn("The link to the gateway has closed, so the game stops");
        } finally {
            onStop.run();
            inputs.add(new Input.Stop());
        }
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
                    session, call, id, Codes.UNKNOWN_ID, "No handler takes id " + id + ".", bytes, offset, length);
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
        batch.add(new Input.Presence(session, connected));
    }

    @Override
    public void revoke(byte[] ticket) {
        batch.add(new Input.Revoke(Ticket.decode(ticket)));
    }

    @Override
    public void login(long session, Login login, Origin origin) {
        batch.add(new Input.LoginAttempt(session, login, origin));
    }

    @Override
    public void rejoin(long session, byte[] ticket) {
        batch.add(new Input.Rejoin(session, Ticket.decode(ticket)));
    }

    @Override
    public void leave(long session) {
        batch.add(new Input.Leave(session));
    }

    @Override
    public void stop() {
        stopped = true;
    }
}
