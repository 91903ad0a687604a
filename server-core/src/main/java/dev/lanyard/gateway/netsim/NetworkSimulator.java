package dev.lanyard.gateway.netsim;

import dev.lanyard.admin.Conditions;
import dev.lanyard.wire.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Who has which bad network. It goes by name, so that it outlasts a connection. A null name means everyone. */
public final class NetworkSimulator {
    private static final int MAX_NAMES = 1000;

    private record Rule(Conditions conditions, long outageEnd) {}

    private final LongSupplier clock;
    private final Map<String, Rule> byName = new HashMap<>();
    private Rule everyone;

    public NetworkSimulator(LongSupplier clock) {
        this.clock = clock;
        everyone = new Rule(Conditions.NONE, clock.getAsLong());
    }

    /** The network of the player with this name, which is empty before a login. */
    public Impairment impairmentOf(String name) {
        Rule rule = ruleFor(name);
        return new Impairment(rule.conditions, Math.max(0, rule.outageEnd - clock.getAsLong()));
    }

    public boolean hasRuleFor(String name) {
        return byName.containsKey(Names.key(name));
    }

    public boolean hasRoomFor(String name) {
        return byName.size() < MAX_NAMES || hasRuleFor(name);
    }

    /** Replaces the conditions. Having none also ends an outage. */
    public void set(@Nullable String name, Conditions conditions) {
        change(name, old -> new Rule(conditions, conditions.none() ? clock.getAsLong() : old.outageEnd));
    }

    /** Lets nothing through for a while. */
    public void interrupt(@Nullable String name, long nanos) {
        long end = clock.getAsLong() + nanos;
        change(name, old -> new Rule(old.conditions, end));
    }

    private void change(@Nullable String name, UnaryOperator<Rule> change) {
        if (name == null) {
            everyone = change.apply(everyone);
            byName.replaceAll((key, rule) -> change.apply(rule));
        } else {
            byName.put(Names.key(name), change.apply(ruleFor(name)));
        }
        long now = clock.getAsLong();
        if (everyone.outageEnd - now <= 0) {
            byName.values().removeIf(rule -> rule.conditions.equals(everyone.conditions) && rule.outageEnd - now <= 0);
        }
    }

    private Rule ruleFor(String name) {
        return byName.isEmpty() ? everyone : byName.getOrDefault(Names.key(name), everyone);
    }
}
