package dev.lanyard.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A blocking client that knows only the wire protocol: it shares no code with the server. */
public final class WireClient implements AutoCloseable {
    public static final String END = "\r\n\r\n";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int PATIENCE_MILLIS = 60_000;

    private final Socket socket = new Socket();
    private final InputStream in;

    public WireClient(int port) {
        this(port, 0);
    }

    /** With a small receive buffer, data that the test does not read soon backs up into the server. */
    public WireClient(int port, int receiveBufferBytes) {
        try {
            if (receiveBufferBytes > 0) {
                socket.setReceiveBufferSize(receiveBufferBytes);
            }
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(PATIENCE_MILLIS);
            in = new BufferedInputStream(socket.getInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static WireClient loggedIn(int port, String name) {
        return new WireClient(port).loginAs(name);
    }

    public WireClient loginAs(String name) {
        JsonNode reply = login(name);
        assertThat(reply.path("retCode").asInt(-1))
                .as("login of %s: %s", name, reply)
                .isZero();
        return this;
    }

    /** Tries to log in, with more fields given as names and values, and returns the reply. */
    public JsonNode login(String name, Object... fields) {
        send(
                1,
                Stream.concat(Stream.of("uid", name, "loginOrOut", 1), Arrays.stream(fields))
                        .toArray());
        return next(1);
    }

    /** A frame with its delimiter; fields are given as names and values. */
    public static String frame(int pid, Object... fields) {
        ObjectNode frame = JSON.createObjectNode().put("pid", pid);
        for (int i = 0; i < fields.length; i += 2) {
            frame.set((String) fields[i], JSON.valueToTree(fields[i + 1]));
        }
        return frame + END;
    }

    public void send(int pid, Object... fields) {
        write(frame(pid, fields));
    }

    /** Sends a request and returns the next frame with its id. */
    public JsonNode call(int pid, Object... fields) {
        send(pid, fields);
        return next(pid);
    }

    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    public void write(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The next frame's text, or null when the server has closed the connection. */
    public @Nullable String nextText() {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try {
            for (int last = 0, next; last != 0x0D0A0D0A; last = last << 8 | next) {
                next = in.read();
                if (next < 0) {
                    return null;
                }
                if (next > 127) {
                    throw new AssertionError(
                            "The server wrote a byte that is not ASCII, after " + frame.toString(UTF_8));
                }
                frame.write(next);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return frame.toString(UTF_8).strip();
    }

    public JsonNode next() {
        String text = nextText();
        assertThat(text).as("a frame before the connection closed").isNotNull();
        try {
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Skips frames until one has this id. */
    public JsonNode next(int pid) {
        return next(frame -> frame.path("pid").asInt() == pid);
    }

    /** Skips frames until one matches. */
    public JsonNode next(Predicate<JsonNode> wanted) {
        long deadline = System.currentTimeMillis() + PATIENCE_MILLIS;
        JsonNode frame = next();
        while (!wanted.test(frame)) {
            assertThat(System.currentTimeMillis())
                    .as("time, with the last frame %s", frame)
                    .isLessThan(deadline);
            frame = next();
        }
        return frame;
    }

    /** Skips frames until a notice with this code. */
    public JsonNode notice(int code) {
        return next(frame ->
                frame.path("pid").asInt() == -1 && frame.path("retCode").asInt() == code);
    }

    /** Drops the connection with a reset, as a crashed client's system does. */
    public void reset() {
        try {
            socket.setSoLinger(true, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        close();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
