package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Another supervisor on the same Redis. Any thread may ask it. */
final class Node {
    /** Its own processes get their full time first. */
    private static final Duration POLL_PATIENCE = Child.POLL_PATIENCE.plusMillis(500);

    private final Consumer<NodeMessage> channel;
    private final Questions<NodeMessage> questions = new Questions<>();
    private volatile NodeMessage.Here roles;
    private volatile @Nullable NodeReport report;

    /** Belongs to the bus's loop. */
    int silentTicks;

    Node(NodeMessage.Here roles, Consumer<NodeMessage> channel) {
        this.roles = roles;
        this.channel = channel;
    }

    boolean hasGateway() {
        return roles.gateway();
    }

    boolean hasGame() {
        return roles.game();
    }

    Optional<NodeReport> report() {
        return Optional.ofNullable(report);
    }

    void send(NodeMessage message) {
        channel.accept(message);
    }

    CompletableFuture<Void> poll() {
        return questions.poll(number -> send(new NodeMessage.Poll(number)), POLL_PATIENCE);
    }

    CompletableFuture<Reply> ask(Command command, Duration patience) {
        return questions
                .ask(number -> send(new NodeMessage.Ask(number, command)), patience)
                .handle((answer, failure) -> answer instanceof NodeMessage.Answer given
                        ? given.reply()
                        : Reply.refused(report().map(known -> "The gateway at " + known.name())
                                        .orElse("A gateway") + " did not answer."));
    }

    void heard(NodeMessage message) {
        silentTicks = 0;
        if (message instanceof NodeMessage.Here here) {
            roles = here;
        } else if (message instanceof NodeMessage.Report fresh) {
            report = fresh.report();
            questions.answered(fresh.number(), fresh);
        } else if (message instanceof NodeMessage.Answer answer) {
            questions.answered(answer.number(), answer);
        }
    }

    void gone() {
        questions.cancel();
    }
}
