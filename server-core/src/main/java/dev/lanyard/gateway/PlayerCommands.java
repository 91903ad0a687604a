package dev.lanyard.gateway;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The admin commands that act on connections. They need no game, so they work while it is stuck or down. */
record PlayerCommands(Connections connections, Relay relay) {
    private static final int MAX_TEXT = 10_000;

    Reply execute(Command command) {
        if (command instanceof Command.Kick kick) {
            String reason = kick.reason().isBlank() ? "Kicked by the host." : kick.reason();
            return forPlayers(kick.name(), reason, "Kicked", connection -> {
                relay.discardHeld(connection.session);
                connection.close(Codes.KICKED, reason, "kicked by the host: " + reason);
            });
        }
        if (command instanceof Command.Say say) {
            return forPlayers(
                    say.name(),
                    say.text(),
                    "Told",
                    connection -> connection.sendError(Wire.NOTICE, Codes.ANNOUNCEMENT, say.text()));
        }
        return Reply.refused("The gateway does not take that command.");
    }

    private Reply forPlayers(@Nullable String name, String text, String done, Consumer<Connection> action) {
        if (text.length() > MAX_TEXT) {
            return Reply.refused("The text is limited to " + MAX_TEXT + " characters.");
        }
        String key = name == null ? null : Names.key(name);
        List<Connection> chosen = connections.live().stream()
                .filter(connection -> connection.session.isLoggedIn())
                .filter(connection -> key == null || key.equals(Names.key(connection.session.name)))
                .toList();
        if (name != null && chosen.isEmpty()) {
            return Reply.refused("Nobody called " + name + " is logged in.");
        }
        chosen.forEach(action);
        return Reply.done(
                done + " " + (chosen.size() == 1 ? chosen.get(0).session.name : chosen.size() + " players") + ".");
    }
}
