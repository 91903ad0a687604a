package dev.lanyard.tools.bots;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.FrameSink;
import dev.lanyard.engine.protocol.FrameSplitter;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One bot's socket: login, heartbeats and the timing of replies. */
@SuppressWarnings("FutureReturnValueIgnored")
final class BotConnection extends ByteToMessageDecoder implements FrameSink {
    private static final Duration HEARTBEAT = Duration.ofSeconds(1);

    /** With this many requests unanswered, the id is taken to have no reply. A pause leaves far fewer. */
    private static final int MAX_UNANSWERED = 20_000;

    final Channel channel;
    final RandomGenerator random = new SplittableRandom();
    String name;

    private final Swarm swarm;
    private final Tally tally;
    private final Protocol protocol;
    private final FrameSplitter splitter;
    private final Runnable onSettled;
    private final Map<Integer, Deque<Long>> unanswered = new HashMap<>();
    private @Nullable Behaviour behaviour;
    private int roundTripMicros;
    private String farewell = "the server closed the connection";

    /** Calls {@code onSettled} when the login has succeeded. */
    BotConnection(Swarm swarm, Channel channel, String name, Runnable onSettled) {
        this.swarm = swarm;
        this.channel = channel;
        this.name = name;
        this.onSettled = onSettled;
        tally = swarm.tally;
        protocol = swarm.protocol;
        splitter = protocol.newSplitter();
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        send(protocol.guestLogin(name, swarm.joinPassword), false);
        Future<?> beats = every(HEARTBEAT, () -> send(protocol.heartbeat(roundTripMicros), true));
        channel.closeFuture().addListener(closed -> {
            beats.cancel(false);
            tally.ended++;
            tally.problem("Disconnected: " + farewell);
            if (behaviour != null) {
                behaviour.stop();
                tally.online--;
            }
        });
    }

    Future<?> every(Duration interval, Runnable action) {
        long nanos = interval.toNanos();
        long delay = random.nextLong(nanos);
        long[] due = {ProcessClock.SYSTEM.nanos() + delay};
        // A fixed rate makes up for a suspension too, in a burst that the server would refuse.
        Runnable unlessEarly = () -> {
            if (due[0] - ProcessClock.SYSTEM.nanos() < nanos) {
                due[0] += nanos;
                action.run();
            }
        };
        return channel.eventLoop().scheduleAtFixedRate(unlessEarly, delay, nanos, TimeUnit.NANOSECONDS);
    }

    void send(Frame frame, boolean timed) {
        if (!channel.isWritable()) {
            tally.problem("A message was not sent, as the server is not reading");
            return;
        }
        if (timed) {
            Deque<Long> times = unanswered.computeIfAbsent(frame.id(), id -> new ArrayDeque<>());
            if (times.size() < MAX_UNANSWERED) {
                times.add(System.nanoTime());
            }
        }
        ByteBuf out = channel.alloc().ioBuffer(protocol.streamLength(frame.body().length));
        protocol.writeToStream(out, frame.id(), Unpooled.wrappedBuffer(frame.body()), 0, frame.body().length);
        channel.writeAndFlush(out, channel.voidPromise());
        tally.sent++;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) throws MalformedException {
        splitter.next(in, this);
    }

    @Override
    public void frame(int id, ByteBuf source, int index, int length) {
        tally.received++;
        byte[] body = ByteBufUtil.getBytes(source, index, length);
        try {
            Protocol.Verdict verdict = protocol.readVerdict(id, body);
            time(verdict.id());
            if (verdict.id() == Wire.LOGIN) {
                loginAnswered(verdict);
            } else if (verdict.id() == Wire.NOTICE) {
                notice(verdict);
            } else if (verdict.code() != Codes.OK) {
                tally.errors++;
            } else if (behaviour != null) {
                behaviour.received(id, body);
            }
        } catch (MalformedException e) {
            unreadable(e.reason());
        }
    }

    private void time(int id) {
        Deque<Long> times = unanswered.get(id);
        Long sentAt = times == null ? null : times.poll();
        if (sentAt != null) {
            long micros = TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - sentAt);
            if (id == Wire.HEARTBEAT) {
                tally.heartbeatMicros.recordValue(micros);
                roundTripMicros = (int) Math.min(micros, Integer.MAX_VALUE);
            } else {
                tally.requestMicros.recordValue(micros);
            }
        }
    }

    private void loginAnswered(Protocol.Verdict verdict) {
        if (verdict.code() == Codes.OK) {
            tally.online++;
            onSettled.run();
            behave();
        } else if (verdict.code() == Codes.NAME_IN_USE) {
            name += (char) ('a' + random.nextInt(26));
            send(protocol.guestLogin(name, swarm.joinPassword), false);
        } else {
            farewell = verdict.reason();
            channel.close();
        }
    }

    private void notice(Protocol.Verdict verdict) {
        if (verdict.code() == Codes.GAME_RESTARTED) {
            behave();
        } else if (verdict.code() <= Codes.TIMED_OUT) {
            farewell = verdict.reason();
        }
    }

    private void behave() {
        if (behaviour != null) {
            behaviour.stop();
        }
        behaviour = new Behaviour(this, swarm.codec, tally);
        behaviour.start(swarm.botType);
    }

    @Override
    public void unreadable(String reason) {
        tally.problem("A message from the server could not be read. " + reason);
    }

    @Override
    public void blank() {}

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        farewell = String.valueOf(failure.getMessage());
        context.close();
    }
}
