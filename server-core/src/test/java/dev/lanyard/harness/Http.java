package dev.lanyard.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One HTTP exchange over a bare socket, so that a path goes out exactly as written. Header names are in lower case. */
@SuppressWarnings("ArrayRecordComponent")
public record Http(int status, Map<String, String> headers, byte[] body) {
    /** Headers are given as whole lines. */
    public static Http get(int port, String path, String... headers) {
        return call(port, "GET", path, headers);
    }

    public static Http call(int port, String method, String path, String... headers) {
        try (Socket socket = connect(port)) {
            socket.getOutputStream().write(request(method, path, headers).getBytes(UTF_8));
            return read(new BufferedInputStream(socket.getInputStream()), !method.equals("HEAD"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Socket connect(int port) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        return socket;
    }

    public static String request(String method, String path, String... headers) {
        return method + " " + path + " HTTP/1.1\r\nHost: localhost\r\n"
                + Stream.of(headers).map(line -> line + "\r\n").collect(Collectors.joining()) + "\r\n";
    }

    public static Http read(InputStream in, boolean withBody) throws IOException {
        List<String> lines = new String(WireClient.readToBlankLine(new DataInputStream(in)), UTF_8)
                .strip()
                .lines()
                .toList();
        assertThat(lines.get(0)).startsWith("HTTP/1.1 ");
        int status = Integer.parseInt(lines.get(0).substring(9, 12));
        Map<String, String> headers = lines.stream()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .collect(Collectors.toMap(parts -> parts[0].toLowerCase(Locale.ROOT), parts -> parts[1]));
        int length = withBody && status != 304 ? Integer.parseInt(headers.get("content-length")) : 0;
        return new Http(status, headers, in.readNBytes(length));
    }

    public String text() {
        return new String(body, UTF_8);
    }
}
