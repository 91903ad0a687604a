package dev.lanyard.link.control;

import dev.lanyard.admin.Ban;
import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.Disconnect;
import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.DroppedPlayer;
import dev.lanyard.admin.HandlerStatus;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Requests;
import dev.lanyard.admin.Standing;
import dev.lanyard.admin.Traffic;
import java.util.List;
import java.util.Map;

/** What a child tells the supervisor. */
public sealed interface FromChild {
    /** The gateway has its port, and a game can find it: on Redis, or else on {@code linkPort}. */
    record Listening(int port, int linkPort, long gateway) implements FromChild {}

    /** The game is loaded and linked. */
    record Ready() implements FromChild {}

    /** The child cannot get any further until Redis is there, however long that takes. */
    record AwaitingRedis() implements FromChild {}

    /** The processes of a game in another language: first the one that its command started, then their descendants. */
    record Spawned(List<Long> pids) implements FromChild {}

    /** The child cannot work, and trying again would not help. It exits next, or when it is told to stop. */
    record Failed(Problem problem) implements FromChild {}

    /** The game is about to exit, and is to be started again at once with its world. That is no crash. */
    record Again(String why) implements FromChild {}

    /** Log lines, and how many were dropped since the last of these. */
    record Logged(List<LogLine> lines, long dropped) implements FromChild {}

    /** Asks for the merged log's latest lines, for a bug report. */
    record WantLog() implements FromChild {}

    record Answer(long number, Reply reply) implements FromChild {}

    /** A step of the ordered shutdown. The supervisor logs it. */
    record Step(String description, boolean missedDeadline) implements FromChild {}

    /** The game has missed its deadline for stopping, and exits unsaved. {@code how} says so, with no full stop. */
    record Overdue(String how) implements FromChild {}

    /** The game has stopped with nothing left to save. One that ends without saying so has lost something. */
    record Saved() implements FromChild {}

    /** A child's figures. */
    sealed interface Report extends FromChild {
        long number();

        long memoryBytes();
    }

    record GatewayReport(
            long number,
            long memoryBytes,
            List<PlayerStatus> players,
            List<DroppedPlayer> dropped,
            Requests requests,
            Traffic traffic,
            List<Disconnect> disconnects,
            boolean gameInDebugger)
            implements Report {}

    /**
     * The game's figures.
     *
     * @param standings by session
     * @param dropped the players whose gateway is lost
     * @param recoverable whether its journal would bring it back now
     */
    record GameReport(
            long number,
            long memoryBytes,
            List<HandlerStatus> controllers,
            LoopStatus loop,
            Debugging debugging,
            Map<Long, Standing> standings,
            List<DroppedPlayer> dropped,
            List<Ban> bans,
            Map<Integer, Long> unknownIds,
            List<DistinctError> errors,
            List<String> alerts,
            boolean recoverable)
            implements Report {}
}
