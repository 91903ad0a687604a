package dev.lanyard.supervisor.cluster;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Reply;
import java.util.List;

/** What supervisors on one Redis tell each other. */
sealed interface NodeMessage {
    /** To all, every second. */
    record Here(boolean gateway, boolean game) implements NodeMessage {}

    record Poll(long number) implements NodeMessage {}

    record Report(long number, NodeReport report) implements NodeMessage {}

    record Ask(long number, Command command) implements NodeMessage {}

    record Answer(long number, Reply reply) implements NodeMessage {}

    /** From a supervisor without a game, to the one with it. */
    record Logged(List<LogLine> lines, long dropped) implements NodeMessage {}

    /** A message with its sender's id. */
    record Addressed(String from, NodeMessage message) {}
}
