package dev.lanyard.game;

import dev.lanyard.game.world.Outcome;
import dev.lanyard.link.GatewayBatch;
import dev.lanyard.link.Link;
import dev.lanyard.link.ToGateway;
import dev.lanyard.protocol.Frame;
import dev.lanyard.protocol.Protocol;
import dev.lanyard.traffic.Tap;
import dev.lanyard.wire.Codes;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Optional;

/** The batch that the main loop is filling: output, and the outcomes of the requests that caused it. */
final class Outbox {
    final Protocol protocol;
    private final SendThread sender;

    private ByteBuf buffer = Unpooled.buffer();
    private GatewayBatch batch = new GatewayBatch(buffer);
    private int messages;
    private int lastCode;
    private String lastReason = "";
    private int handled;
    private int refused;
    private int failed;

    Outbox(Protocol protocol, SendThread sender) {
        this.protocol = protocol;
        this.sender = sender;
    }

    /** Where to write a frame that is not a message. */
    ToGateway next() {
        messages++;
        return batch;
    }

    void send(long[] sessions, Frame frame) {
        if (sessions.length == 1) {
            next().send(sessions[0], frame.id(), bodyOf(frame), 0, frame.body().length);
        } else if (sessions.length > 1) {
            next().sendToMany(sessions, frame.id(), bodyOf(frame), 0, frame.body().length);
        }
    }

    void sendToEveryone(Frame frame) {
        next().sendToEveryone(frame.id(), bodyOf(frame), 0, frame.body().length);
    }

    /** Sends an error reply, and returns its size. */
    int refuse(long session, int id, int code, String reason) {
        lastCode = code;
        lastReason = reason;
        Frame frame = protocol.error(id, code, reason);
        next().send(session, frame.id(), Unpooled.wrappedBuffer(frame.body()), 0, frame.body().length);
        return frame.body().length;
    }

    void forgetRefusal() {
        lastCode = Codes.OK;
    }

    /** The last error reply since {@link #forgetRefusal}, in words. */
    Optional<String> lastRefusal() {
        return lastCode == Codes.OK ? Optional.empty() : Optional.of(Tap.outcome(lastCode, lastReason));
    }

    private ByteBuf bodyOf(Frame frame) {
        if (batch.size() > Link.MAX_BATCH_BYTES) {
            throw new IllegalStateException("One event can send at most " + (Link.MAX_BATCH_BYTES >> 20) + " MiB.");
        }
        return Unpooled.wrappedBuffer(frame.body());
    }

    void count(Outcome outcome) {
        switch (outcome) {
            case HANDLED -> handled++;
            case REFUSED -> refused++;
            case FAILED -> failed++;
        }
    }

    boolean isFull() {
        return batch.size() >= Link.FULL_BATCH_BYTES;
    }

    /** Hands the batch to the send thread, if there is anything in it. */
    void publish() throws InterruptedException {
        if (handled + refused + failed > 0) {
            batch.acknowledge(handled, refused, failed);
            handled = 0;
            refused = 0;
            failed = 0;
        }
        if (batch.size() > 0) {
            sender.add(Unpooled.wrappedBuffer(ByteBufUtil.getBytes(batch.seal())), messages);
            messages = 0;
            buffer = buffer.capacity() > 4 * Link.FULL_BATCH_BYTES ? Unpooled.buffer() : buffer.clear();
            batch = new GatewayBatch(buffer);
        }
    }
}
