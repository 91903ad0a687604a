package dev.lanyard.gateway.transport;

import dev.lanyard.link.net.Transport;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.util.Objects;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last handler of a client's pipeline: it turns a close or a failure into a disconnect with a cause. */
final class ConnectionEnd extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionEnd.class);

    private final Connection connection;

    ConnectionEnd(Connection connection) {
        this.connection = connection;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (Transport.endsInput(event)) {
            connection.endInput();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        connection.abort(Connection.CLOSED_BY_CLIENT);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (failure instanceof IOException) {
            // The native transports put their system call in front of the system's own words.
            String words = Objects.toString(failure.getMessage(), "closed").replaceFirst(".*: ", "");
            connection.abort("the connection was lost (" + words + ")");
        } else if (failure.getCause() instanceof SSLException) {
            connection.abort("its TLS stream was damaged");
        } else {
            LOG.error("The gateway failed on {}", connection.address(), failure);
            connection.abort("an error in the gateway: " + failure);
        }
    }
}
