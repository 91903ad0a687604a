package dev.lanyard.gateway.discovery;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The UDP port. It has a thread of its own, so that a flood of packets never reaches the players' event loop. */
public final class Discovery {
    private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);

    private final DatagramSocket socket;
    private final Answers answers;

    private Discovery(DatagramSocket socket, Answers answers) {
        this.socket = socket;
        this.answers = answers;
    }

    /**
     * Answers until the process ends. If the port cannot be had it only warns, because players can still type the address.
     *
     * @param listing called on discovery's thread; empty while there is no game to find
     */
    public static void start(InetSocketAddress address, Supplier<Optional<Listing>> listing) {
        try {
            Discovery discovery = new Discovery(new DatagramSocket(address), new Answers(listing, System::nanoTime));
            Thread thread = new Thread(discovery::serve, "discovery");
            thread.setDaemon(true);
            thread.start();
        } catch (SocketException e) {
            LOG.warn(
                    "Players will have to type this server's address: discovery cannot listen on UDP port {} ({})",
                    address.getPort(),
                    e.getMessage());
        }
    }

    private void serve() {
        // Windows reports a longer packet as an error, where others cut it short.
        byte[] buffer = new byte[1 << 16];
        while (!socket.isClosed()) {
            try {
                DatagramPacket query = new DatagramPacket(buffer, buffer.length);
                socket.receive(query);
                byte[] reply = answers.to(query).orElse(null);
                if (reply != null) {
                    socket.send(new DatagramPacket(reply, reply.length, query.getSocketAddress()));
                }
            } catch (IOException | RejectedExecutionException e) {
                // The second comes from asking a gateway that has just stopped for its listing.
                LOG.debug("A discovery query went unanswered: {}", e.getMessage());
            }
        }
    }
}
