package dev.lanyard.game;

import dev.lanyard.game.world.Outcome;
import dev.lanyard.link.Lane;
import dev.lanyard.link.Link;
import dev.lanyard.protocol.Frame;
import dev.lanyard.protocol.Protocol;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the main loop puts output, and the outcomes of requests: each into the lane of the gateway that it concerns. */
final class Outbox {
    final Protocol protocol;

    private final SendThread sender;
    private final PacedOutput paced = new PacedOutput(Runtime.getRuntime().maxMemory() / 3, this::publishIfFull);
    private final Lane nowhere = Lane.nowhere();
    private final Map<Long, Lane> routes = new HashMap<>();
    private final List<Lane> departing = new ArrayList<>();

    /** The open ones. The watchdog reads it too. */
    private volatile List<Lane> lanes = List.of();

    /** The local link's, which has every session and so needs no looking up. */
    private @Nullable Lane sole;

    private Lane source = nowhere;
    private boolean paused;

    Outbox(Protocol protocol, SendThread sender) {
        this.protocol = protocol;
        this.sender = sender;
    }

    void open(Lane lane) {
        lanes = Stream.concat(lanes.stream(), Stream.of(lane)).toList();
        sole = lane.gateway == Link.LOCAL_GATEWAY ? lane : null;
        if (paused) {
            lane.next().paused(true);
        }
    }

    /** Drops what is in the lane, and whatever is put there later. */
    void close(Lane lane) {
        lane.close();
        paced.release(lane);
        lanes = lanes.stream().filter(Lane::isOpen).toList();
    }

    /** Ends the lane's link behind what is in it now. */
    void closeInOrder(Lane lane) {
        departing.add(lane);
    }

    /** The requests that are counted from now on came through this lane. */
    void countFor(Lane lane) {
        source = lane;
    }

    void route(long session, Lane lane) {
        routes.put(session, lane);
    }

    void unroute(long session) {
        paced.release(session);
        routes.remove(session);
    }

    Lane laneOf(long session) {
        return sole != null ? sole : routes.getOrDefault(session, nowhere);
    }

    void send(long[] recipients, Frame frame) {
        long[] sessions = unpaced(recipients, frame);
        if (sole != null || sessions.length == 1) {
            withRoom(sole != null ? sole : laneOf(sessions[0]), frame).send(sessions, frame);
        } else {
            Lane.share(
                    sessions, this::laneOf, (lane, own) -> withRoom(lane, frame).send(own, frame));
        }
    }

    private long[] unpaced(long[] sessions, Frame frame) {
        return paced.concerns(frame) ? paced.hold(sessions, this::laneOf, frame) : sessions;
    }

    /** A gateway has sent on what the session had before its mark. */
    void drained(long session) {
        paced.drained(session);
    }

    /** Call before telling a gateway to end a session, so that nothing for it is left behind. */
    void release(long session) {
        paced.release(session);
    }

    /** Does that for all sessions. */
    void releaseAll() {
        lanes.forEach(paced::release);
    }

    void sendToEveryone(Frame frame) {
        if (!paced.isIdle()) {
            send(routes.keySet().stream().mapToLong(Long::longValue).toArray(), frame);
            return;
        }
        for (Lane lane : lanes) {
            withRoom(lane, frame)
                    .next()
                    .sendToEveryone(frame.id(), Unpooled.wrappedBuffer(frame.body()), 0, frame.body().length);
        }
    }

    /** Sends an error reply, and returns its size. */
    int refuse(long session, int id, int code, String reason) {
        Frame frame = protocol.error(id, code, reason);
        laneOf(session).send(unpaced(new long[] {session}, frame), frame);
        return frame.body().length;
    }

    /** The limit stops a runaway method of the game's. The framework's own messages are as many as they have to be. */
    private Lane withRoom(Lane lane, Frame frame) {
        if (frame.id() < 0) {
            publishIfFull(lane);
        } else if (lane.bytes() > Link.MAX_BATCH_BYTES) {
            throw new IllegalStateException("One event can send at most " + (Link.MAX_BATCH_BYTES >> 20) + " MiB.");
        }
        return lane;
    }

    /** Tells every gateway, also those that link later. */
    void setPaused(boolean value) {
        paused = value;
        lanes.forEach(lane -> lane.next().paused(value));
    }

    /** Any thread: tells the gateways that the game is not suspended. */
    void pulse() {
        lanes.forEach(lane -> sender.pulse(lane.pipe));
    }

    void count(Outcome outcome) {
        switch (outcome) {
            case HANDLED -> source.handled();
            case REFUSED -> source.refused();
            case FAILED -> source.failed();
        }
    }

    /** How long the main loop may sleep before it has to {@link #publish} again. */
    long nanosUntilDue() {
        return paced.nanosUntilDue();
    }

    boolean isFull() {
        List<Lane> open = lanes;
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).bytes() >= Link.FULL_BATCH_BYTES) {
                return true;
            }
        }
        return false;
    }

    /** Hands each batch that has anything in it to the send thread. */
    void publish() throws InterruptedException {
        if (!paced.isIdle()) {
            paced.advance(System.nanoTime());
        }
        for (Lane lane : lanes) {
            publish(lane);
        }
        while (!departing.isEmpty()) {
            Lane lane = departing.remove(0);
            close(lane);
            sender.then(lane.pipe::close);
        }
    }

    private void publish(Lane lane) throws InterruptedException {
        int messages = lane.frames();
        ByteBuf batch = lane.take();
        if (batch != null) {
            sender.add(lane.pipe, batch, messages);
        }
    }

    /** Does not wait for the end of the event. */
    private void publishIfFull(Lane lane) {
        if (lane.isOpen() && lane.bytes() >= Link.FULL_BATCH_BYTES) {
            // The game's code may have interrupted its own thread.
            Thread.interrupted();
            try {
                publish(lane);
            } catch (InterruptedException e) {
                throw new IllegalStateException("The main loop was interrupted.", e);
            }
        }
    }
}
