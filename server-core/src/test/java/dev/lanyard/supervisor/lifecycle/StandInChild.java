package dev.lanyard.supervisor.lifecycle;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.host.Os;
import dev.lanyard.supervisor.process.Child;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A child with no process behind it. It answers and stops when it is told to, unless it is frozen. */
final class StandInChild extends Child {
    static final int KILLED = Os.current() == Os.WINDOWS ? 1 : 137;

    final List<ToChild> received = new ArrayList<>();
    Function<Command, Reply> answers = command -> Reply.done("");
    boolean frozen;
    boolean recoverable;

    /** While this is set it answers, but does not stop. */
    String stuckIn;

    private final ManualSupervisorLoop loop;
    private final BiConsumer<Child, FromChild> heard;
    private boolean alive = true;

    StandInChild(Role role, Settings settings, ManualSupervisorLoop loop, BiConsumer<Child, FromChild> heard) {
        super(role, settings, loop);
        this.loop = loop;
        this.heard = heard;
    }

    void say(FromChild message) {
        heard.accept(this, message);
        loop.pass(0);
    }

    ToChild.Start start() {
        return ((ToChild.Configure) received.get(0)).start();
    }

    void exit(int status) {
        end(status);
        loop.pass(0);
    }

    @Override
    public List<ProcessHandle> handles() {
        return List.of();
    }

    @Override
    protected boolean isAlive() {
        return alive;
    }

    @Override
    protected void send(ToChild message) {
        received.add(message);
        if (!frozen) {
            loop.execute(() -> obey(message));
        }
    }

    @Override
    protected void kill() {
        end(KILLED);
    }

    private void obey(ToChild message) {
        if (message instanceof ToChild.Ask ask) {
            answered(ask.number(), answers.apply(ask.command()));
        } else if (message instanceof ToChild.Poll poll) {
            report(poll.number());
        } else if (stuckIn != null) {
            return;
        } else if (message instanceof ToChild.Suspend) {
            end(0);
        } else if (message instanceof ToChild.Stop) {
            if (role() == Role.GAME) {
                heard.accept(this, new FromChild.Saved());
            }
            end(0);
        }
    }

    private void report(long number) {
        LoopStatus figures = new LoopStatus(0, 0, 0, 0, 0, 0, stuckIn, List.of());
        reported(
                number,
                new FromChild.GameReport(
                        number,
                        0,
                        List.of(),
                        figures,
                        Debugging.NONE,
                        Map.of(),
                        List.of(),
                        List.of(),
                        Map.of(),
                        List.of(),
                        List.of(),
                        recoverable));
    }

    private void end(int status) {
        alive = false;
        exited(status);
    }
}
