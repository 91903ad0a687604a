package dev.lanyard.tools.cli;

import dev.lanyard.admin.Server;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.supervisor.FirewallHint;
import java.util.concurrent.TimeUnit;

/** Gives the firewall hint in the terminal, once, if no other device has come after a while. */
final class FirewallReminder {
    private static final int PATIENCE_SECONDS = 30;

    private FirewallReminder() {}

    static void start(Server server, Terminal terminal) {
        Daemons.start("firewall-hint", () -> {
            TimeUnit.SECONDS.sleep(PATIENCE_SECONDS);
            new FirewallHint.Watch()
                    .after(server.status().join())
                    .ifPresent(hint -> terminal.note(
                            "No other device has connected yet. " + hint.advice() + " " + hint.command()));
        });
    }
}
