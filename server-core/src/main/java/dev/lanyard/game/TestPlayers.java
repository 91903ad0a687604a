package dev.lanyard.game;

import dev.lanyard.accounts.Refused;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.game.rules.Route;
import dev.lanyard.game.world.Outcome;
import dev.lanyard.wire.Names;
import java.util.concurrent.CompletableFuture;

/** Players that the host plays from a form. They have no connection: what they get shows on the Traffic page. */
final class TestPlayers {
    private final Stage stage;
    private final Seats seats;
    private final Logins logins;
    private final Dispatcher dispatcher;

    TestPlayers(Stage stage, Seats seats, Logins logins, Dispatcher dispatcher) {
        this.stage = stage;
        this.seats = seats;
        this.logins = logins;
        this.dispatcher = dispatcher;
    }

    CompletableFuture<Reply> send(Command.SendAs command) {
        Names.problem(command.player()).ifPresent(problem -> {
            throw new Refused(problem);
        });
        Route route = stage.rules().request(command.id());
        if (route == null) {
            throw new Refused(stage.rules().names().noHandler(command.id()));
        }
        byte[] body = stage.rules().codec().fromJson(route.type(), command.json());
        return logins.seatTestPlayer(command.player()).thenApply(session -> {
            Outcome outcome =
                    dispatcher.run(DecodeThread.decode(stage.rules(), session, 0, command.id(), body, 0, body.length));
            if (outcome != Outcome.HANDLED) {
                return Reply.refused("It was " + dispatcher.problem(outcome));
            }
            return Reply.done(
                    dispatcher.traffic().wasPutOff() ? "Put off. Its answer will show in the traffic." : "Handled.");
        });
    }

    Reply dismiss(String name) {
        Seat seat = seats.named(name);
        if (seat == null || !seat.isTestPlayer()) {
            return Reply.refused("There is no test player called " + name + ".");
        }
        seats.leave(seat.session, stage.world());
        return Reply.done(name + " has left.");
    }
}
