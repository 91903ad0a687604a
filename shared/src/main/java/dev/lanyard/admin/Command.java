package dev.lanyard.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an administrator can ask for. */
public sealed interface Command {
    /** Reads the settings and starts the gateway and the game. */
    record Start() implements Command {}

    /** Shuts both down in order. It is refused while saving fails. */
    record Stop() implements Command {}

    /**
     * Reads the settings again and restarts the game while players stay connected. The gateway restarts too if
     * {@code all} is set or one of its settings has changed. It is refused while saving fails, or the game's files
     * would not start.
     */
    record Restart(boolean all) implements Command {}

    /** Saves every player now. If that fails, it is refused with a {@link Detail.Obstacle}. */
    record SaveAll() implements Command {}

    /** Asks a running game whether its files would start. If not, it is refused with a {@link Detail.Obstacle}. */
    record CheckStart() implements Command {}

    /** Answered with {@link Detail.Backups}. */
    record ListBackups() implements Command {}

    /** Restarts the game on a backup of the saves, after making one of the present. A stopped server stays stopped. */
    record Restore(String backup) implements Command {}

    record Kick(String name, String reason) implements Command {}

    /** Sends an announcement to the named player, or to everyone if there is no name. */
    record Say(@Nullable String name, String text) implements Command {}

    /** Gives the named player, or everyone if there is no name, a bad network; or with no conditions, ends it. */
    record Lag(@Nullable String name, Conditions conditions) implements Command {}

    /** Lets nothing through for a while, for one player or everyone. A cut also closes the connection. */
    record Outage(@Nullable String name, boolean cut, int millis) implements Command {}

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

    /** Freezes game time. Players stay connected, and their requests are held. */
    record Pause() implements Command {}

    record Resume() implements Command {}

    /** Pauses if need be, and moves game time on by one tick. */
    record Step() implements Command {}

    /** Compiles the game, and swaps the code in between two ticks. */
    record Reload() implements Command {}

    /** Carries out a reload, stop, restart or restore although it was refused for what it would lose. */
    record Anyway(Command command) implements Command {}

    /**
     * Answered with {@link Detail.Exchanges}: those since the last call. Watching starts with the first call, and ends a
     * few seconds after the last.
     */
    record Watch(TrafficFilter filter) implements Command {}

    /** Answered with {@link Detail.Offer}. */
    record Describe() implements Command {}

    /** Sends a request, given as JSON in either protocol, as a test player. One that is not in yet joins first. */
    record SendAs(String player, int id, String json) implements Command {}

    /** Makes a test player leave. */
    record Dismiss(String player) implements Command {}

    /** Runs one of the game's own admin commands. */
    record Run(String name, List<String> arguments) implements Command {}

    /** Writes a recording, to the given absolute path or else into the recordings folder. The reply says where. */
    record MarkBug(String note, @Nullable String file) implements Command {}

    /** Zips the recordings, the logs and the game's sources into the file at this absolute path. */
    record Export(String file) implements Command {}

    record AddBots(int count) implements Command {}

    record RemoveBots() implements Command {}
}
