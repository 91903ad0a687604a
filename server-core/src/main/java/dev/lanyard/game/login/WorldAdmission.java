package dev.lanyard.game.login;

import dev.lanyard.engine.protocol.ClientKind;
import dev.lanyard.engine.protocol.Login;
import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.saves.Characters;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes logins into a Java game: it checks the client's build, loads the saves and has a character join the world. */
public record WorldAdmission(
        Settings settings, CurrentWorld currentWorld, Characters characters, CharacterSelection selection)
        implements Admission {
    private static final Logger LOG = LoggerFactory.getLogger(WorldAdmission.class);

    @Override
    public void check(Login login, boolean takeover) {
        ClientKind client = login.client();
        if (client.differsFrom(currentWorld.definition()::messageHash)) {
            String build = client.build().isEmpty() ? "build" : "build (" + client.build() + ")";
            if (settings.get(Keys.REFUSE_OUTDATED)) {
                throw new LoginRefusedException(
                        "Your " + build + " has other messages than the server. Get the current one ("
                                + Keys.REFUSE_OUTDATED.key() + ").");
            }
            LOG.atWarn()
                    .addKeyValue("player", login.name())
                    .log("{} has an outdated {}: its messages are not the game's", login.name(), build);
        }
    }

    @Override
    public boolean hasUncommittedSaves(String name) {
        return !characters.uncommitted(name).isEmpty();
    }

    @Override
    public CompletableFuture<List<CharacterSlot>> load(String name) {
        return characters.load(name);
    }

    @Override
    public void join(GameSession session, byte[] frame, LoginReply welcome) {
        session.link.next().loginAnswered(session.id, welcome, session.id);
        selection.enter(session, false, currentWorld.world());
    }

    @Override
    public void rejoin(GameSession session) {
        session.link.next().rejoined(session.id, true);
        selection.enter(session, true, currentWorld.world());
    }
}
