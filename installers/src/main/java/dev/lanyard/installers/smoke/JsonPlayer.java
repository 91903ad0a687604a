package dev.lanyard.installers.smoke;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;

/** A player of a JSON game, on loopback. */
final class JsonPlayer implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 60_000;

    private final Socket socket;
    private final BufferedReader frames;

    /** Connects and logs in. */
    JsonPlayer(int port, String name) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(PATIENCE_MILLIS);
        frames = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        send("{'pid':1,'uid':'" + name + "','loginOrOut':1}");
        expect("'pid':1,'retCode':0");
    }

    /** Here and in {@link #expect}, single quotes stand for double ones. */
    void send(String json) throws IOException {
        socket.getOutputStream().write((json.replace('\'', '"') + "\r\n\r\n").getBytes(UTF_8));
    }

    /** Reads up to the first frame with this text in it. */
    void expect(String part) throws IOException {
        long deadline = System.currentTimeMillis() + PATIENCE_MILLIS;
        String last = "nothing";
        for (String frame; System.currentTimeMillis() < deadline && (frame = frames.readLine()) != null; ) {
            if (frame.contains(part.replace('\'', '"'))) {
                return;
            }
            last = frame.isEmpty() ? last : frame;
        }
        throw new AssertionError("The player was never sent " + part + "; the last frame was " + last);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
