package dev.lanyard.supervisor.cluster;

import dev.lanyard.admin.Command;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import dev.lanyard.supervisor.process.Child;
import dev.lanyard.supervisor.process.Peer;
import java.time.Duration;
import java.util.function.Consumer;

/** Another supervisor on the same Redis. Any thread may ask it. */
final class Node extends Peer<NodeReport> {
    /** Longer than its own wait for its children, so that it can still answer when one of them does not. */
    private static final Duration POLL_PATIENCE = Child.POLL_PATIENCE.plusMillis(500);

    private final Consumer<NodeMessage> channel;
    private volatile NodeMessage.Here roles;

    /** Belongs to the bus's loop. */
    int silentTicks;

    Node(NodeMessage.Here roles, SupervisorLoop loop, Consumer<NodeMessage> channel) {
        super(loop, POLL_PATIENCE);
        this.roles = roles;
        this.channel = channel;
    }

    boolean hasGateway() {
        return roles.gateway();
    }

    boolean hasGame() {
        return roles.game();
    }

    void send(NodeMessage message) {
        channel.accept(message);
    }

    @Override
    protected void sendAsk(long number, Command command) {
        send(new NodeMessage.Ask(number, command));
    }

    @Override
    protected void sendPoll(long number) {
        send(new NodeMessage.Poll(number));
    }

    @Override
    protected String whyUnanswered(Duration patience) {
        return report().map(known -> "The gateway at " + known.name()).orElse("A gateway") + " did not answer.";
    }

    void heard(NodeMessage message) {
        silentTicks = 0;
        if (message instanceof NodeMessage.Here here) {
            roles = here;
        } else if (message instanceof NodeMessage.Report fresh) {
            reported(fresh.number(), fresh.report());
        } else if (message instanceof NodeMessage.Answer answer) {
            answered(answer.number(), answer.reply());
        }
    }
}
