package dev.lanyard.supervisor.logs;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Server;
import dev.lanyard.admin.ServerEvent;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Tells the log and the front ends what the supervisor does. */
public final class EventPublisher {
    private final MergedLog log;
    private final List<Server.Listener> listeners = new CopyOnWriteArrayList<>();

    public EventPublisher(MergedLog log) {
        this.log = log;
    }

    public Runnable subscribe(Server.Listener listener) {
        listeners.add(listener);
        Runnable unsubscribe = log.subscribe(listener::logged);
        return () -> {
            listeners.remove(listener);
            unsubscribe.run();
        };
    }

    public void log(Level level, String text) {
        log.log(Role.SUPERVISOR, level, text);
    }

    public void phase(Phase phase, @Nullable Problem problem) {
        tell(new ServerEvent.PhaseChanged(phase, problem));
    }

    public void crashed(Role role, String description) {
        log(Level.ERROR, description);
        tell(new ServerEvent.Crashed(role, description));
    }

    public void startingAgain(String why) {
        log(Level.INFO, why);
        tell(new ServerEvent.StartingAgain(why));
    }

    public void step(Role source, String description, boolean missedDeadline) {
        log.log(source, missedDeadline ? Level.ERROR : Level.INFO, description);
        tell(new ServerEvent.ShutdownStep(description, missedDeadline));
    }

    private void tell(ServerEvent event) {
        listeners.forEach(listener -> listener.happened(event));
    }
}
