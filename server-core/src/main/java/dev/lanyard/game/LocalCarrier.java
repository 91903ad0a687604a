package dev.lanyard.game;

import dev.lanyard.control.Daemons;
import dev.lanyard.link.Hello;
import dev.lanyard.link.Lane;
import dev.lanyard.link.Link;
import dev.lanyard.link.Pipe;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The link on a loopback socket, to the one gateway that the same supervisor has started. */
final class LocalCarrier implements Carrier, Pipe {
    private static final Logger LOG = LoggerFactory.getLogger(LocalCarrier.class);
    private static final int BUFFER_BYTES = 64 << 10;

    private final Socket socket = new Socket(java.net.Proxy.NO_PROXY);
    private final CompletableFuture<Integer> port;
    private final Hello hello;
    private InputStream in = InputStream.nullInputStream();
    private OutputStream out = OutputStream.nullOutputStream();

    LocalCarrier(CompletableFuture<Integer> port, Hello hello) {
        this.port = port;
        this.hello = hello;
    }

    @Override
    public void connect() throws IOException {
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port.join()));
        in = new BufferedInputStream(socket.getInputStream(), BUFFER_BYTES);
        out = new BufferedOutputStream(socket.getOutputStream(), BUFFER_BYTES);
    }

    @Override
    public void start(DecodeThread decoder) {
        write(hello.encode(), false);
        Lane lane = new Lane(Link.LOCAL_GATEWAY, this);
        decoder.linked(lane);
        Daemons.start("decode", () -> read(lane, decoder));
    }

    private void read(Lane lane, DecodeThread decoder) {
        DataInputStream link = new DataInputStream(in);
        try {
            byte[] batch;
            do {
                batch = new byte[link.readInt()];
                link.readFully(batch);
            } while (decoder.received(lane, Unpooled.wrappedBuffer(batch)));
        } catch (IOException e) {
            LOG.warn("The link to the gateway has closed, so the game stops");
        } finally {
            decoder.end();
        }
    }

    @Override
    public void finish() {
        // The gateway has been told too, and says when.
    }

    @Override
    public void write(ByteBuf batch, boolean more) {
        try {
            batch.readBytes(out, batch.readableBytes());
            if (!more) {
                out.flush();
            }
        } catch (IOException gatewayGone) {
            // The decode thread sees it too, and stops the game; until then the main loop must not wait here.
            out = OutputStream.nullOutputStream();
        }
    }

    @Override
    public void close() {
        write(Unpooled.EMPTY_BUFFER, false);
        IOUtils.closeQuietly(socket);
    }
}
