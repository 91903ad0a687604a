package dev.lanyard.tools.replay;

import dev.lanyard.engine.replay.Cursor;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.link.control.ControlCodec;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.storage.journal.BuildsThatRan;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Properties;

/**
 * A replay that waits just before one event until a debugger attaches. No debugger says when its breakpoints are set,
 * so the event runs a moment later, and then again and again from the same state for as long as the debugger stays.
 */
public final class DebugMain {
    private static final long PAUSE_MILLIS = 1500;
    private static final long LOOK_MILLIS = 100;

    private DebugMain() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        OutputStream out = ReplayJvm.takeOutput();
        Daemons.start("parent", DebugMain::endWithParent);
        PastSource source = PastSource.parse(List.of(arguments));
        long position = Long.parseLong(arguments[arguments.length - 1]);
        try (BuildsThatRan builds = source.builds()) {
            builds.agree();
            PastIndex index = source.index(source.journal());
            Runnable event = new Cursor(index, builds).justBefore(position);
            boolean once = builds.hasSideEffects(index.buildAt(position));
            ControlCodec.write(out, PastMessages.Result.class, new PastMessages.Result(0, null, null, false));
            runWhileAttached(event, once);
        } catch (RuntimeException e) {
            ControlCodec.write(out, PastMessages.Result.class, PastMessages.Result.failed(0, e));
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void runWhileAttached(Runnable event, boolean once) throws InterruptedException {
        while (!isAttached()) {
            Thread.sleep(LOOK_MILLIS);
        }
        do {
            Thread.sleep(PAUSE_MILLIS);
            event.run();
        } while (!once && isAttached());
    }

    /** Java's debugging agent has an address only while it listens. No public API says so. */
    private static boolean isAttached() {
        try {
            Properties agent = (Properties) Class.forName("jdk.internal.vm.VMSupport")
                    .getMethod("getAgentProperties")
                    .invoke(null);
            return agent.getProperty("sun.jdwp.listenerAddress", "").isEmpty();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This Java runtime cannot tell whether a debugger is attached.", e);
        }
    }

    private static void endWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException gone) {
            // As at its end.
        }
        Runtime.getRuntime().halt(0);
    }
}
