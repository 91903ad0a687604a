package dev.lanyard.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Internal;
import com.google.protobuf.Message;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A blocking client that knows only the wire protocol: it shares no code with the server. In every {@link Dialect},
 * frames can be written and read under the JSON protocol's names; protobuf ones also as protoc's classes.
 */
public final class WireClient implements AutoCloseable {
    public static final String END = "\r\n\r\n";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int BLANK_LINE = 0x0D0A0D0A;
    private static final int PATIENCE_MILLIS = 60_000;

    private final Dialect dialect;
    private final Socket plain;
    private final Socket socket;
    private final DataInputStream in;

    /** Speaks JSON over TCP. */
    public WireClient(int port) {
        this(port, Dialect.JSON);
    }

    /** A WebSocket's request gets the given header lines too. */
    public WireClient(int port, Dialect dialect, String... headers) {
        this(connect(port, dialect), dialect, headers);
    }

    /** Speaks on a socket that is already connected. */
    public WireClient(Socket connected, Dialect dialect, String... headers) {
        this.dialect = dialect;
        plain = connected;
        try {
            socket = dialect.tls() == null
                    ? plain
                    : dialect.tls().getSocketFactory().createSocket(plain, "localhost", plain.getPort(), true);
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            if (dialect.webSocket()) {
                write(WebSockets.REQUEST.stripTrailing()
                        + Stream.of(headers).map(line -> "\r\n" + line).collect(Collectors.joining())
                        + END);
                assertThat(new String(readToBlankLine(in), UTF_8))
                        .startsWith("HTTP/1.1 101")
                        .contains(WebSockets.PROOF);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Socket connect(int port, Dialect dialect) {
        Socket socket = new Socket();
        try {
            if (dialect.receiveBufferBytes() > 0) {
                socket.setReceiveBufferSize(dialect.receiveBufferBytes());
            }
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(PATIENCE_MILLIS);
            return socket;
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

    /** A JSON frame with its delimiter; fields are given as names and values. */
    public static String frame(int pid, Object... fields) {
        ObjectNode frame = JSON.createObjectNode().put("pid", pid);
        for (int i = 0; i < fields.length; i += 2) {
            frame.set((String) fields[i], JSON.valueToTree(fields[i + 1]));
        }
        return frame + END;
    }

    /** A message's body in this client's protocol. */
    public byte[] body(int pid, Object... fields) {
        return dialect.isJson()
                ? frame(pid, fields).strip().getBytes(UTF_8)
                : new ProtobufAsJson(dialect.schema()).encode(pid, fields);
    }

    /** A body with what the protocol adds inside a WebSocket message. */
    public byte[] message(int pid, byte[] body) {
        return dialect.isJson()
                ? body
                : ByteBuffer.allocate(4 + body.length).putInt(pid).put(body).array();
    }

    /** A body as it goes on this client's socket. */
    public byte[] framed(int pid, byte[] body) {
        byte[] message = message(pid, body);
        if (dialect.webSocket()) {
            return WebSockets.frame(WebSockets.FINAL | dataOpcode(), message);
        }
        if (dialect.isJson()) {
            return join(message, END.getBytes(UTF_8));
        }
        ByteBuffer length = message.length <= 0xFFFF
                ? ByteBuffer.allocate(2).putShort((short) message.length)
                : ByteBuffer.allocate(6).putInt(2, message.length);
        return join(length.array(), message);
    }

    /** A request as it goes on this client's socket. */
    public byte[] bytes(int pid, Object... fields) {
        return framed(pid, body(pid, fields));
    }

    public int dataOpcode() {
        return dialect.isJson() ? WebSockets.TEXT : WebSockets.BINARY;
    }

    public static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.of(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    public void send(int pid, Object... fields) {
        write(bytes(pid, fields));
    }

    public void send(Message message) {
        write(framed(ProtobufAsJson.idOf(message.getDescriptorForType()), message.toByteArray()));
    }

    /** Sends a request and returns the next frame with its id. */
    public JsonNode call(int pid, Object... fields) {
        send(pid, fields);
        return next(pid);
    }

    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    /** Sends all the parts in one write. */
    public void write(byte[]... parts) {
        try {
            socket.getOutputStream().write(join(parts));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static byte[] readToBlankLine(DataInputStream in) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        // In pieces, since a stream takes a lock for each read and some tests read hundreds of megabytes.
        byte[] piece = new byte[in.markSupported() ? 2048 : 1];
        for (int last = 0; last != BLANK_LINE; ) {
            in.mark(piece.length);
            int length = in.read(piece);
            if (length < 0) {
                throw new EOFException();
            }
            int used = 0;
            while (used < length && last != BLANK_LINE) {
                last = last << 8 | Byte.toUnsignedInt(piece[used++]);
            }
            text.write(piece, 0, used);
            if (used < length) {
                in.reset();
                in.skipNBytes(used);
            }
        }
        return text.toByteArray();
    }

    /** Whether something has arrived that has not been read. */
    public boolean hasInput() {
        try {
            return in.available() > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The next WebSocket frame of any kind. */
    public WebSockets.Received nextWebSocketFrame() {
        try {
            return WebSockets.read(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The next message without its framing, or null when the server has closed the connection. */
    private byte @Nullable [] nextMessage() throws IOException {
        try {
            if (dialect.webSocket()) {
                WebSockets.Received frame = WebSockets.read(in);
                if (frame.opcode() == WebSockets.CLOSE) {
                    assertThat(in.read())
                            .as("the end of the stream after a close frame")
                            .isNegative();
                    return null;
                }
                assertThat(frame.opcode()).isEqualTo(dataOpcode());
                return frame.payload();
            }
            if (dialect.isJson()) {
                return readToBlankLine(in);
            }
            int length = in.readUnsignedShort();
            byte[] message = new byte[length == 0 ? in.readInt() : length];
            in.readFully(message);
            return message;
        } catch (EOFException closed) {
            return null;
        }
    }

    /** The next frame as JSON text, or null when the server has closed the connection. */
    public @Nullable String nextText() {
        try {
            byte[] message = nextMessage();
            if (message == null) {
                return null;
            }
            if (!dialect.isJson()) {
                return new ProtobufAsJson(dialect.schema())
                        .decode(ByteBuffer.wrap(message).getInt(), Arrays.copyOfRange(message, 4, message.length))
                        .toString();
            }
            String text = new String(message, UTF_8);
            assertThat(text).isASCII();
            return text.strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public JsonNode next() {
        String text = nextText();
        try {
            if (text == null) {
                throw new EOFException("The connection closed before the next frame.");
            }
            return JSON.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Skips frames until one has the id of this protobuf message. */
    public <T extends Message> T next(Class<T> type) {
        T prototype = Internal.getDefaultInstance(type);
        int id = ProtobufAsJson.idOf(prototype.getDescriptorForType());
        try {
            byte[] message;
            do {
                message = nextMessage();
                assertThat(message)
                        .as("a %s before the connection closed", type.getSimpleName())
                        .isNotNull();
            } while (ByteBuffer.wrap(message).getInt() != id);
            return type.cast(prototype.getParserForType().parseFrom(message, 4, message.length - 4));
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

    /** Sends no more, and goes on reading, as {@code nc} does at the end of its input. */
    public void closeSendingSide() {
        try {
            socket.shutdownOutput();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Drops the connection with a reset, as a crashed client's system does. */
    public void reset() {
        try {
            plain.setSoLinger(true, 0);
            plain.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
