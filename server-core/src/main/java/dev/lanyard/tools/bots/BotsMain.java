package dev.lanyard.tools.bots;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ParentPipe;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The process behind the panel's bots. The game's bot class is the game's code, so it runs apart from the panel. */
public final class BotsMain {
    private static final Logger LOG = LoggerFactory.getLogger(BotsMain.class);

    private BotsMain() {}

    public static void main(String[] arguments) {
        Parent parent = ParentPipe.open(Role.BOTS);
        if (parent.next() instanceof ToChild.Configure configuration) {
            Settings settings = configuration.settings();
            InetSocketAddress server = new InetSocketAddress(settings.get(Keys.BIND), settings.get(Keys.PORT));
            try (Swarm swarm = new Swarm(Path.of(configuration.game()), server, settings, LOG::warn)) {
                for (ToChild message = parent.next(); !(message instanceof ToChild.Stop); message = parent.next()) {
                    if (message instanceof ToChild.Ask ask && ask.command() instanceof Command.AddBots add) {
                        parent.send(new FromChild.Answer(ask.number(), add(swarm, add.count())));
                    }
                }
            } catch (ProblemException e) {
                parent.send(new FromChild.Failed(e.problem()));
            }
        }
        parent.exit(0);
    }

    private static Reply add(Swarm swarm, int count) {
        if (!swarm.add(count)) {
            return Reply.refused("There can be 1 to " + Swarm.MAX_BOTS + " bots.");
        }
        return Reply.done("Added " + count + (count == 1 ? " bot." : " bots.")
                + (swarm.hasBehaviour() ? "" : " The game has no Bot class, so they only log in."));
    }
}
