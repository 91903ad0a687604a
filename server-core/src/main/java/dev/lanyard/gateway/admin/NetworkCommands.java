package dev.lanyard.gateway.admin;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Conditions;
import dev.lanyard.admin.Reply;
import dev.lanyard.gateway.netsim.NetworkSimulator;
import dev.lanyard.gateway.session.Sessions;
import dev.lanyard.gateway.transport.Connection;
import dev.lanyard.gateway.transport.Connections;
import dev.lanyard.wire.Names;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The admin commands that give one player, or everyone, a bad network. */
public record NetworkCommands(NetworkSimulator simulator, Connections connections, Sessions sessions) {
    private static final Logger LOG = LoggerFactory.getLogger(NetworkCommands.class);
    private static final int MAX_OUTAGE_SECONDS = 600;

    public Reply execute(Command.Lag lag) {
        Conditions conditions = lag.conditions();
        String result = conditions.none() ? "is back to normal" : "is now bad: " + conditions.describe();
        return change(lag.name(), result, () -> simulator.set(lag.name(), conditions), Connection::updateImpairment);
    }

    public Reply execute(Command.Outage outage) {
        if (outage.millis() < 0 || outage.millis() > MAX_OUTAGE_SECONDS * 1000) {
            return Reply.refused("A stall or a cut lasts up to " + MAX_OUTAGE_SECONDS + " s.");
        }
        String seconds =
                BigDecimal.valueOf(outage.millis(), 3).stripTrailingZeros().toPlainString();
        return change(
                outage.name(),
                (outage.cut() ? "is cut" : "is stalled") + (outage.millis() == 0 ? "" : " for " + seconds + " s"),
                () -> simulator.interrupt(outage.name(), TimeUnit.MILLISECONDS.toNanos(outage.millis())),
                outage.cut() ? Connection::cut : Connection::updateImpairment);
    }

    private Reply change(@Nullable String name, String result, Runnable rule, Consumer<Connection> effect) {

        List<Connection> affected = connections.live();
        if (name != null) {
            String key = Names.key(name);
            affected = sessions.all().stream()
                    .filter(session -> key.equals(Names.key(session.claimedName())))
                    .map(session -> session.connection)
                    .toList();
            if (affected.isEmpty() && !simulator.hasRuleFor(name)) {
                return Reply.refused("Nobody called " + name + " is logged in.");
            }
            if (!simulator.hasRoomFor(name)) {
                return Reply.refused("Too many names have a network of their own. Clear them with lag-all off.");
            }
        }
        rule.run();
        String text = "The network of " + (name == null ? "everyone" : name) + " " + result;
        (name == null ? LOG.atInfo() : LOG.atInfo().addKeyValue("player", name)).log("{}", text);
        affected.forEach(effect);
        return Reply.done(text + ".");
    }
}
