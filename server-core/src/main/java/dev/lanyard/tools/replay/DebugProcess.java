package dev.lanyard.tools.replay;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.link.control.ControlCodec;
import dev.lanyard.supervisor.host.DebugPort;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The one replay that waits for a debugger. */
final class DebugProcess {
    private final AtomicReference<@Nullable Process> running = new AtomicReference<>();

    /** Returns the debugger's port once the replay is just before the event. Throws {@link ProblemException}. */
    int start(PastSource source, long position) {
        stop();
        int port = DebugPort.free()
                .orElseThrow(() -> new ProblemException("No port is free for a debugger.", "Close other programs."));
        List<String> options = List.of(
                "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED",
                // On Java 25 a handler that has run often through reflection's method handles misses a new breakpoint.
                "-Djdk.reflect.useNativeAccessorOnly=true",
                "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:" + port);
        List<String> arguments = new ArrayList<>(source.arguments());
        arguments.add(String.valueOf(position));
        Process process = ReplayJvm.start(options, DebugMain.class, arguments);
        Optional.ofNullable(running.getAndSet(process)).ifPresent(Process::destroyForcibly);
        PastMessages.Result ready;
        try {
            ready = new ControlCodec(process.getInputStream(), OutputStream.nullOutputStream())
                    .read(PastMessages.Result.class);
        } catch (IOException gone) {
            ready = null;
        }
        if (ready == null) {
            throw new ProblemException("The replay ended before it got to the event.", "Try again.");
        } else if (ready.problem() != null) {
            throw new ProblemException(ready.problem());
        }
        return port;
    }

    /** By force, as a debugger may have suspended all its threads. It waits, so that the next one has the same port. */
    void stop() {
        Optional.ofNullable(running.getAndSet(null))
                .ifPresent(process -> process.destroyForcibly().onExit().join());
    }
}
