package dev.lanyard.gateway.connector;

import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.frames.Hello;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The link on a loopback port, to a game that the same supervisor has started. */
@SuppressWarnings("FutureReturnValueIgnored") // A void promise reports a failure to the pipeline.
public final class LocalGameConnector implements GameConnector {
    private final Function<Consumer<Channel>, ServerBootstrap> servers;
    private final long id;
    private final String secret;
    private final Parent parent;

    private final Listener gateway;
    private @Nullable Channel link;

    public LocalGameConnector(
            Function<Consumer<Channel>, ServerBootstrap> servers,
            long id,
            String secret,
            Parent parent,
            Listener gateway) {

        this.servers = servers;
        this.id = id;
        this.secret = secret;
        this.parent = parent;

        this.gateway = gateway;
    }

    @Override
    public void open(int playersPort) {
        Channel listener = servers.apply(channel -> LinkAuthenticator.guard(channel, secret, this::link))
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
        parent.send(new FromChild.Listening(playersPort, ((InetSocketAddress) listener.localAddress()).getPort(), id));
    }

    private void link(Channel channel, Hello hello) {
        if (link != null) {
            // The last game is dead, or there would be no new one; its end of the link has only not been read yet.
            link.close();
            unlink(link);
        }
        link = channel;
        channel.pipeline().addLast(new LinkReader(gateway));
        channel.closeFuture().addListener(closed -> channel.eventLoop().execute(() -> unlink(channel)));
        gateway.linked(
                new GameLink(channel.eventLoop(), batch -> channel.writeAndFlush(batch, channel.voidPromise()), () -> {
                    ProcessHandle.of(hello.pid()).ifPresent(ProcessHandle::destroyForcibly);
                    return "was killed";
                }),
                hello.protocol(),
                hello.world(),
                true);
    }

    private void unlink(Channel channel) {
        if (channel.equals(link)) {
            link = null;
            gateway.unlinked(GAME_STOPPED);
        }
    }
}
