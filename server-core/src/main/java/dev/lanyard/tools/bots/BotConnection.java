package dev.lanyard.tools.bots;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.FrameSink;
import dev.lanyard.engine.protocol.FrameSplitter;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.engine.protocol.Protocol;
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
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** One bot's socket: frames, heartbeats and the timing of replies. */
@SuppressWarnings("FutureReturnValueIgnored")
final class BotConnection extends ByteToMessageDecoder implements FrameSink {
    private static final Duration HEARTBEAT = Duration.ofSeconds(1);

    /** After this many heartbeats in which nothing has come, the connection counts as lost. */
    private static final int MAX_SILENT_BEATS = 15;

    /** With this many requests unanswered, the id is taken to have no reply. A pause leaves far fewer. */
    private static final int MAX_UNANSWERED = 20_000;

    private final BotSession session;
    private final Channel channel;
    private final Tally tally;
    private final Protocol protocol;
    private final FrameSplitter splitter;
    private final Map<Integer, Deque<Long>> unanswered = new HashMap<>();
    private int roundTripMicros;
    private int silentBeats;
    private String farewell = "the server closed the connection";

    BotConnection(BotSession session, Channel channel, Protocol protocol, Tally tally) {
        this.session = session;
        this.channel = channel;
        this.protocol = protocol;
        this.tally = tally;
        splitter = protocol.newSplitter();
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        Future<?> beats = session.every(HEARTBEAT, this::beat);
        channel.closeFuture().addListener(closed -> {
            beats.cancel(false);
            session.disconnected(farewell);
        });
        session.connected(this);
    }

    private void beat() {
        if (++silentBeats > MAX_SILENT_BEATS) {
            close("the server does not answer");
        } else {
            send(protocol.heartbeat(roundTripMicros), true);
        }
    }

    void close(String why) {
        farewell = why;
        channel.close();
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
        silentBeats = 0;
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
                session.loginAnswered(this, protocol.readLoginReply(body));
            } else if (verdict.id() == Wire.NOTICE) {
                session.noticed(this, verdict);
            } else if (verdict.code() != Codes.OK) {
                tally.errors++;
            } else {
                session.received(id, body);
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

    @Override
    public void unreadable(String reason) {
        tally.problem("A message from the server could not be read. " + reason);
    }

    @Override
    public void blank() {}

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        close(String.valueOf(failure.getMessage()));
    }
}
