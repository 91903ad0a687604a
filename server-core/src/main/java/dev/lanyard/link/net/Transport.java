package dev.lanyard.link.net;

import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.EventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.kqueue.KQueue;
import io.netty.channel.kqueue.KQueueIoHandler;
import io.netty.channel.kqueue.KQueueServerSocketChannel;
import io.netty.channel.kqueue.KQueueSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import io.netty.util.concurrent.DefaultThreadFactory;

/** The best of Netty's transports that this system has. */
public record Transport(
        String name,
        IoHandlerFactory io,
        Class<? extends ServerChannel> serverChannel,
        Class<? extends SocketChannel> channel) {

    public static Transport choose(Settings settings) {
        if (settings.get(Keys.TRANSPORT).equals("auto")) {
            if (Epoll.isAvailable()) {
                return new Transport(
                        "epoll",
                        HalfCloseEpollHandler.newFactory(),
                        EpollServerSocketChannel.class,
                        EpollSocketChannel.class);
            }
            if (KQueue.isAvailable()) {
                return new Transport(
                        "kqueue",
                        KQueueIoHandler.newFactory(),
                        KQueueServerSocketChannel.class,
                        KQueueSocketChannel.class);
            }
        }
        return new Transport("nio", NioIoHandler.newFactory(), NioServerSocketChannel.class, NioSocketChannel.class);
    }

    /** One thread, so that what runs on it needs no locks. */
    public EventLoop newLoop(String threadName) {
        return new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory(threadName, true), io).next();
    }

    /** Whether a pipeline's event says that the peer will send nothing more. It may still be reading. */
    public static boolean endsInput(Object event) {
        return event instanceof ChannelInputShutdownEvent
                || (event instanceof SslCloseCompletionEvent closure && closure.isSuccess());
    }

    /** The round trip that the system's TCP has measured, or -1 where it does not tell. */
    public static long roundTripMicros(Channel channel) {
        try {
            return channel instanceof EpollSocketChannel epoll ? epoll.tcpInfo().rtt() : -1;
        } catch (ChannelException closedMeanwhile) {
            return -1;
        }
    }
}
