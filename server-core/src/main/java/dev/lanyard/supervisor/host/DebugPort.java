package dev.lanyard.supervisor.host;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.OptionalInt;

/** Chooses the port for a debugger. */
public final class DebugPort {
    /** What IDEs suggest. */
    private static final int USUAL = 5005;

    private DebugPort() {}

    /** The usual one unless it is taken; empty if no port is free. */
    public static OptionalInt free() {
        OptionalInt usual = bind(USUAL);
        return usual.isPresent() ? usual : bind(0);
    }

    @SuppressWarnings("AddressSelection") // The debugger listens on exactly this address.
    private static OptionalInt bind(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress("127.0.0.1", port));
            return OptionalInt.of(socket.getLocalPort());
        } catch (IOException taken) {
            return OptionalInt.empty();
        }
    }
}
