package dev.lanyard.harness;

import com.google.protobuf.Descriptors.FileDescriptor;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link WireClient} talks to a server.
 *
 * <pre>{@code
 * WireClient ann = Dialect.protobuf(Say.getDescriptor().getFile()).overWebSocket().connect(port).loginAs("ann");
 * }</pre>
 *
 * @param schema the game's messages, or null for JSON
 * @param receiveBufferBytes if small, data that the test does not read soon backs up into the server; 0 is the default
 */
public record Dialect(
        @Nullable FileDescriptor schema,
        boolean webSocket,
        @Nullable SSLContext tls,
        int receiveBufferBytes) {
    /** JSON over plain TCP. */
    public static final Dialect JSON = new Dialect(null, false, null, 0);

    /** Protobuf over plain TCP. Of two messages with one id, the first in the file is the request. */
    public static Dialect protobuf(FileDescriptor schema) {
        return new Dialect(schema, false, null, 0);
    }

    public Dialect overWebSocket() {
        return new Dialect(schema, true, tls, receiveBufferBytes);
    }

    public Dialect overTls(SSLContext trust) {
        return new Dialect(schema, webSocket, trust, receiveBufferBytes);
    }

    public Dialect withReceiveBuffer(int bytes) {
        return new Dialect(schema, webSocket, tls, bytes);
    }

    public boolean isJson() {
        return schema == null;
    }

    public WireClient connect(int port) {
        return new WireClient(port, this);
    }

    @Override
    public String toString() {
        return (isJson() ? "JSON" : "protobuf") + " over " + (webSocket ? "WebSocket" : "TCP")
                + (tls == null ? "" : " and TLS");
    }
}
