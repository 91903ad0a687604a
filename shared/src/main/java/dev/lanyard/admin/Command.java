package dev.lanyard.admin;

import org.jspecify.annotations.Nullable;

/** What an administrator can ask for. */
public sealed interface Command {
    /** Reads the settings and starts the gateway and the game. */
    record Start() implements Command {}

    /** Shuts both down in order. */
    record Stop() implements Command {}

    /**
     * Reads the settings again and restarts the game while players stay connected. The gateway restarts too if
     * {@code all} is set or one of its settings has changed.
     */
    record Restart(boolean all) implements Command {}

    record Kick(String name, String reason) implements Command {}

    /** Sends an announcement to the named player, or to everyone if there is no name. */
    record Say(@Nullable String name, String text) implements Command {}

    /** Keeps a name or an IP address out from now on, and disconnects whoever is logged in under or from it. */
    record AddBan(String target, boolean address, String reason) implements Command {}

    record RemoveBan(String target) implements Command {}

    /** Gives an account a new random password, which the reply tells, and revokes its tokens. */
    record ResetPassword(String name) implements Command {}

    record SetLogLevel(Level level) implements Command {}

    /** Clears the handlers' counters, the unknown ids and the distinct errors. */
    record ResetCounters() implements Command {}

    /** Asks for the game's state as JSON. */
    record State() implements Command {}

    record AddBots(int count) implements Command {}

    record RemoveBots() implements Command {}
}
