package dev.lanyard.game.admin;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.definition.Route;
import dev.lanyard.engine.world.Outcome;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.connector.LinkDecoder;
import dev.lanyard.game.dispatch.Dispatcher;
import dev.lanyard.game.login.Logins;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.wire.Names;
import java.util.concurrent.CompletableFuture;

/** Players that the host plays from a form. They have no connection: what they get shows on the Traffic page. */
public final class TestPlayers {
    private final CurrentWorld currentWorld;
    private final GameSessions sessions;
    private final Logins logins;
    private final Dispatcher dispatcher;

    public TestPlayers(CurrentWorld currentWorld, GameSessions sessions, Logins logins, Dispatcher dispatcher) {
        this.currentWorld = currentWorld;
        this.sessions = sessions;
        this.logins = logins;
        this.dispatcher = dispatcher;
    }

    CompletableFuture<Reply> send(Command.SendAs command) {
        Names.problem(command.player()).ifPresent(problem -> {
            throw new LoginRefusedException(problem);
        });
        Route route = currentWorld.definition().request(command.id());
        if (route == null) {
            throw new LoginRefusedException(currentWorld.definition().names().noHandler(command.id()));
        }
        byte[] body = currentWorld.definition().codec().fromJson(route.type(), command.json());
        return logins.admitTestPlayer(command.player()).thenApply(session -> {
            Outcome outcome = dispatcher.run(
                    LinkDecoder.decode(currentWorld.definition(), session, 0, command.id(), body, 0, body.length));
            if (outcome != Outcome.HANDLED) {
                return Reply.refused("It was " + dispatcher.problem(outcome));
            }
            return Reply.done(dispatcher.wasPutOff() ? "Put off. Its answer will show in the traffic." : "Handled.");
        });
    }

    Reply dismiss(String name) {
        GameSession session = sessions.named(name);
        if (session == null || !session.isTestPlayer()) {
            return Reply.refused("There is no test player called " + name + ".");
        }
        sessions.leave(session);
        return Reply.done(name + " has left.");
    }
}
