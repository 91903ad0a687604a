package dev.lanyard.engine.world;

import dev.lanyard.engine.codec.FrameworkMessages;
import dev.lanyard.engine.protocol.Frame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the answers to calls until their event has ended and its changes have gone to the caller, so that a client's
 * room and views are up to date when its {@code await} returns.
 */
final class CallAnswers {
    private final World world;
    private final List<Answer> held = new ArrayList<>();

    /** With {@code reply} null, the call has none. */
    private record Answer(
            LivePlayer caller,
            int call,
            Class<?> type,
            @Nullable Frame reply) {}

    CallAnswers(World world) {
        this.world = world;
    }

    void confirm(LivePlayer caller, int call) {
        add(new Answer(caller, call, Void.class, null));
    }

    void reply(LivePlayer caller, int call, Object message) {
        add(new Answer(caller, call, message.getClass(), world.encode(message)));
    }

    private void add(Answer answer) {
        if (!answer.caller().isViewing() || answer.caller().leaving) {
            send(answer);
            return;
        }
        if (answer.reply() != null) {
            world.host.holding(answer.reply());
        }
        if (held.isEmpty()) {
            // Ahead of a kick, which would cut the answer off.
            world.afterEvent.addFirst(this::release);
        }
        held.add(answer);
    }

    private void release() {
        for (Answer answer : held) {
            try {
                world.sync.hurry(answer.caller());
                send(answer);
            } catch (IllegalStateException tooMuchOutput) {
                world.host.failed("Answering " + answer.caller(), tooMuchOutput);
            }
        }
        held.clear();
    }

    private void send(Answer answer) {
        long[] caller = answer.caller().self;
        Frame reply = answer.reply();
        world.host.send(
                caller, FrameworkMessages.Answer.class, world.definition.codec().answer(answer.call(), reply != null));
        if (reply != null) {
            world.host.send(caller, answer.type(), reply);
        }
    }
}
