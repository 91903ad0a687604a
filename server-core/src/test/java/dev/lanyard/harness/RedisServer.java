package dev.lanyard.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** A real {@code redis-server} on a free loopback port, with a password. It keeps nothing on disk. */
public final class RedisServer implements AutoCloseable {
    /** In a URL it has to be percent-encoded. */
    public static final String PASSWORD = "swordfish@42";

    private final String program = Programs.require("redis-server");
    private final int port = ServeProcess.freePort();
    private Process process;

    /** Starts it, or starts it again on the same port, with more of its options. */
    public RedisServer start(String... options) {
        List<String> command = new ArrayList<>(
                List.of(program, "--bind", "127.0.0.1", "--port", "" + port, "--save", "", "--requirepass", PASSWORD));
        command.addAll(List.of(options));
        try {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ServeProcess.patiently().ignoreExceptions().until(() -> call("PING").equals("PONG"));
        return this;
    }

    public String url() {
        return url("redis", "127.0.0.1", port);
    }

    public static String url(String scheme, String host, int port) {
        return scheme + "://:" + URLEncoder.encode(PASSWORD, UTF_8) + "@" + host + ":" + port;
    }

    /** Runs a command whose words are text or bytes, and returns its reply. */
    public Object call(Object... words) {
        try (Client client = new Client()) {
            return client.call(words);
        }
    }

    /** Starts to receive what is published on the channels that match. */
    public Client overhear(String pattern) {
        Client client = new Client();
        client.call("PSUBSCRIBE", pattern);
        return client;
    }

    /** A message that was published. Its bytes are ISO-8859-1 characters. */
    public record Published(String channel, String message) {}

    /** Shares no code with the server. */
    public final class Client implements AutoCloseable {
        private final Socket socket;
        private final DataInputStream in;

        private Client() {
            try {
                socket = new Socket(InetAddress.getLoopbackAddress(), port);
                socket.setSoTimeout(60_000);
                in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            call("AUTH", PASSWORD);
        }

        private Object call(Object... words) {
            StringBuilder command = new StringBuilder("*" + words.length + "\r\n");
            for (Object word : words) {
                String bytes = new String(
                        word instanceof byte[] raw ? raw : word.toString().getBytes(UTF_8),
                        StandardCharsets.ISO_8859_1);
                command.append('$')
                        .append(bytes.length())
                        .append("\r\n")
                        .append(bytes)
                        .append("\r\n");
            }
            try {
                socket.getOutputStream().write(command.toString().getBytes(StandardCharsets.ISO_8859_1));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return read();
        }

        public Published next() {
            List<?> parts = (List<?>) read();
            return new Published((String) parts.get(2), (String) parts.get(3));
        }

        @SuppressWarnings("deprecation") // Bytes as characters are what is wanted.
        private Object read() {
            try {
                byte type = in.readByte();
                String line = in.readLine();
                assertThat((char) type).as(line).isNotEqualTo('-');
                if (type == '*') {
                    return Stream.generate(this::read)
                            .limit(Integer.parseInt(line))
                            .toList();
                } else if (type == '$') {
                    String text = new String(in.readNBytes(Integer.parseInt(line)), StandardCharsets.ISO_8859_1);
                    in.readLine();
                    return text;
                }
                return line;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() {
            IOUtils.closeQuietly(socket);
        }
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** Ends it as {@code kill -9} does. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        kill();
    }
}
