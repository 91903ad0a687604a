package dev.lanyard.gateway;

import dev.lanyard.gateway.connector.CurrentLink;
import dev.lanyard.gateway.connector.GameLink;
import dev.lanyard.gateway.relay.Relay;
import dev.lanyard.gateway.transport.Connection;
import dev.lanyard.gateway.transport.Connections;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Stops accepting, lets the game finish, closes the connections, and exits. Each wait has a deadline. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is cancelled: the process ends.
final class OrderedShutdown {
    /** The game and the supervisor act at the deadline itself; the gateway steps in only if neither has. */
    private static final long GRACE_MILLIS = 1500;

    /** How long clients that have been sent everything get to close first, which spares them a reset. */
    private static final long LINGER_MILLIS = 200;

    private static final long POLL_MILLIS = 10;

    private final Settings settings;
    private final Parent parent;
    private final ProcessClock clock;
    private final ScheduledExecutorService loop;
    private final CurrentLink link;
    private final Relay relay;
    private final Connections connections;
    private boolean begun;
    private boolean closingClients;

    OrderedShutdown(
            Settings settings,
            Parent parent,
            ProcessClock clock,
            ScheduledExecutorService loop,
            CurrentLink link,
            Relay relay,
            Connections connections) {
        this.clock = clock;
        this.link = link;
        this.settings = settings;
        this.parent = parent;
        this.loop = loop;
        this.relay = relay;
        this.connections = connections;
    }

    void begin(Runnable stopAccepting) {
        if (begun) {
            return;
        }
        begun = true;
        stopAccepting.run();
        step("Stopped accepting connections");
        if (link.get() == null) {
            relay.close();
            gameGone();
            return;
        }
        step("Finishing the requests that wait (" + relay.requests().waiting() + ")");
        relay.close();
        long deadline = TimeUnit.SECONDS.toMillis(settings.get(Keys.GAME_STOP_SECONDS)) + GRACE_MILLIS;
        clock.after(Duration.ofMillis(deadline), loop, this::giveUpOnGame);
    }

    private void giveUpOnGame() {
        GameLink game = link.get();
        if (game != null) {
            missed("The game did not stop in time (" + Keys.GAME_STOP_SECONDS.key() + ") and " + game.abandon());
            gameGone();
        }
    }

    void gameGone() {
        if (!begun || closingClients) {
            return;
        }
        closingClients = true;
        List<Connection> clients = connections.reachable();
        step("Saying goodbye to the clients (" + clients.size() + ")");
        relay.refuseHeld();
        for (Connection client : clients) {
            client.close(Codes.SHUTTING_DOWN, "The server is shutting down.", "the server stopped");
        }
        awaitClients(0);
        clock.after(Duration.ofSeconds(settings.get(Keys.CLOSE_SECONDS)), loop, this::giveUpOnClients);
    }

    private void awaitClients(long drainedForMillis) {
        if (connections.all().isEmpty() || drainedForMillis >= LINGER_MILLIS) {
            parent.exit(0);
        } else {
            long next = connections.bufferedBytes() == 0 ? drainedForMillis + POLL_MILLIS : 0;
            loop.schedule(() -> awaitClients(next), POLL_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void giveUpOnClients() {
        long behind = connections.all().stream()
                .filter(client -> client.bufferedBytes() > 0)
                .count();
        if (behind > 0) {
            missed(behind + " of the clients did not read their last messages in time (" + Keys.CLOSE_SECONDS.key()
                    + ")");
        }
        parent.exit(0);
    }

    private void step(String description) {
        parent.send(new FromChild.Step(description, false));
    }

    private void missed(String description) {
        parent.send(new FromChild.Step(description, true));
    }
}
