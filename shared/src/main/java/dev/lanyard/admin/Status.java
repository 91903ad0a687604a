package dev.lanyard.admin;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A server at one moment.
 *
 * @param time milliseconds since the epoch
 * @param addresses what players can connect to, as {@code host:port}, the likeliest first
 * @param players every open connection
 * @param dropped players who have no connection, and may still resume
 * @param controllers every handler, filter and event method, hit or not
 * @param disconnects the most recent ones, newest last
 * @param unknownIds how often each id without a handler was sent
 * @param alerts lasting troubles of a game that runs, oldest first
 * @param droppedLogLines lines that came faster than they could be kept
 * @param recoverable whether the game's journal would bring its world back now
 */
public record Status(
        long time,
        String game,
        String gamePath,
        Phase phase,
        @Nullable Problem problem,
        List<String> addresses,
        List<ProcessStatus> processes,
        List<PlayerStatus> players,
        List<DroppedPlayer> dropped,
        List<HandlerStatus> controllers,
        Requests requests,
        Traffic traffic,
        LoopStatus loop,
        Debugging debugging,
        List<Disconnect> disconnects,
        List<Ban> bans,
        Map<Integer, Long> unknownIds,
        List<DistinctError> errors,
        List<String> alerts,
        long droppedLogLines,
        boolean recoverable) {

    /** The method that the game is stuck in. One that sits on a breakpoint is not stuck. */
    public Optional<String> stuckIn() {
        return debugging.inDebugger() ? Optional.empty() : Optional.ofNullable(loop.stuckIn());
    }

    /** Why a running game's time stands still, such as "stuck" or "paused"; empty while it does not. */
    public String standstill() {
        if (debugging.inDebugger()) {
            return "paused in debugger";
        } else if (loop.stuckIn() != null) {
            return "stuck";
        } else if (debugging.heldBefore() != null) {
            return "held";
        }
        return debugging.paused() ? "paused" : "";
    }

    /** A process's state in a word or three. */
    public String stateOf(ProcessStatus process) {
        return process.role() == Role.GAME
                        && process.state() == Phase.RUNNING
                        && !standstill().isEmpty()
                ? standstill()
                : process.state().name().toLowerCase(Locale.ROOT);
    }
}
