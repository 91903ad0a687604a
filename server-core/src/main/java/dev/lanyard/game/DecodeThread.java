package dev.lanyard.game;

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
    private final Rules rules;
    private final Protocol protocol;
    private final Inputs inputs;
    private final ThreadMeter meter;
    private final Runnable onStop;
    private List<Input> batch = new ArrayList<>();
    private boolean stopped;

    DecodeThread(InputStream link, Rules rules, Inputs inputs, ThreadMeter meter, Runnable onStop) {
        this.link = new DataInputStream(new BufferedInputStream(link, 64 << 10));
        this.rules = rules;
        protocol = rules.codec().protocol().newProtocol();
        this.inputs = inputs;
        this.meter = meter;
        this.onStop = onStop;
    }

    void run() {
        byte[] bytes = new byte[0];
        try {
            while (!stopped) {
                int length = link.readInt();
                if (length > bytes.length) {
                    bytes = new byte[2 * length];
                }
                link.readFully(bytes, 0, length);
                long start = System.nanoTime();
                GameBatch.read(Unpooled.wrappedBuffer(bytes, 0, length), this);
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
        if (id == Wire.CHARACTERS) {
            characters(session, ByteBufUtil.getBytes(source, index, length));
            return;
        }
        Route route = rules.request(id);
        if (route == null) {
            batch.add(new Input.Unusable(session, id, Codes.UNKNOWN_ID, "No handler takes id " + id + "."));
            return;
        }
        try {
            Object message = rules.codec().decode(route.type(), source.array(), source.arrayOffset() + index, length);
            batch.add(new Input.Request(session, route, message, length));
        } catch (MalformedException e) {
            batch.add(new Input.Unusable(session, id, Codes.MALFORMED, e.reason()));
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            // A message's constructor is the game's code, and whatever it does fails this request alone.
            batch.add(new Input.Unusable(
                    session, id, Codes.MALFORMED, new MalformedException("Reading it threw " + e).reason()));
        }
    }

    private void characters(long session, byte[] body) {
        try {
            batch.add(new Input.Characters(session, protocol.readCharacterRequest(body)));
        } catch (MalformedException e) {
            batch.add(new Input.Unusable(session, Wire.CHARACTERS, Codes.MALFORMED, e.reason()));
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
