package dev.lanyard.supervisor.endpoint;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Status;
import dev.lanyard.link.control.ControlCodec;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Calls the server that runs on a data folder. Its methods throw {@link IOException} if none answers. */
public record AdminClient(Path dataFolder) {
    private static final int GREETING_MILLIS = 10_000;

    /** Longer than the longest ordered shutdown that the settings allow; the server bounds each wait itself. */
    private static final int ANSWER_MILLIS = 7_500_000;

    /** This user's running servers, in the order of their data folders. */
    public static List<AdminClient> running(Path userFolder) throws IOException {
        Path signposts = EndpointFile.signposts(userFolder);
        Set<Path> folders = new TreeSet<>();
        if (Files.isDirectory(signposts)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(signposts)) {
                for (Path signpost : files) {
                    follow(signpost).ifPresent(folders::add);
                }
            }
        }
        return folders.stream().map(AdminClient::new).toList();
    }

    public Status status() throws IOException {
        return call(new EndpointCall.Read(), Status.class);
    }

    public Reply execute(Command command) throws IOException {
        return call(new EndpointCall.Run(command), Reply.class);
    }

    private static Optional<Path> follow(Path signpost) throws IOException {
        try {
            Path folder = Path.of(Files.readString(signpost));
            new AdminClient(folder).connect().close();
            return Optional.of(folder);
        } catch (IOException | InvalidPathException notRunning) {
            String pid = String.valueOf(signpost.getFileName()).split("-", -1)[0];
            if (pid.matches("[0-9]{1,18}")
                    && ProcessHandle.of(Long.parseLong(pid)).isEmpty()) {
                Files.deleteIfExists(signpost);
            }
            return Optional.empty();
        }
    }

    private <T> T call(EndpointCall call, Class<T> answerType) throws IOException {
        try (Socket socket = connect()) {
            ControlCodec.write(socket.getOutputStream(), EndpointCall.class, call);
            socket.setSoTimeout(ANSWER_MILLIS);
            T answer = new ControlCodec(socket.getInputStream(), OutputStream.nullOutputStream()).read(answerType);
            if (answer == null) {
                throw new EOFException("it ended before it answered");
            }
            awaitEnd(socket);
            return answer;
        }
    }

    /** After a stop, the connection ends with the server's process. */
    private static void awaitEnd(Socket socket) throws IOException {
        try {
            socket.setSoTimeout(GREETING_MILLIS);
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (SocketException | SocketTimeoutException ended) {
            // Windows resets the connections of a process that exits.
        }
    }

    private Socket connect() throws IOException {
        EndpointFile file = EndpointFile.read(dataFolder);
        Socket socket = new Socket(java.net.Proxy.NO_PROXY);
        try {
            socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), file.port()), GREETING_MILLIS);
            socket.setSoTimeout(GREETING_MILLIS);
            socket.getOutputStream().write(file.token().getBytes(StandardCharsets.US_ASCII));
            byte[] greeting = file.greeting().getBytes(StandardCharsets.US_ASCII);
            if (!Arrays.equals(greeting, socket.getInputStream().readNBytes(greeting.length))) {
                throw new IOException("another program has its port");
            }
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }
}
