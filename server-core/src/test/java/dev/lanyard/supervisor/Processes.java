package dev.lanyard.supervisor;

import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the tests ask of the operating system. */
public final class Processes {
    private Processes() {}

    public static void signal(String name, ProcessHandle... processes) throws IOException, InterruptedException {
        String pids = Stream.of(processes).map(process -> " " + process.pid()).collect(Collectors.joining());
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + pids)
                        .start()
                        .waitFor())
                .isZero();
    }

    /** An orphan that nothing has reaped, as in a container, is still listed but has no command. */
    static void awaitEnd(ProcessHandle... processes) {
        patiently()
                .until(() -> Stream.of(processes)
                        .allMatch(process -> process.info().command().isEmpty()));
    }

    static ServerSocket listen(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }
}
