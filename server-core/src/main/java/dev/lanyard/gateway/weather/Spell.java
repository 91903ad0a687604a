package dev.lanyard.gateway.weather;

import dev.lanyard.admin.Conditions;

/**
 * What a connection's network is like from now on.
 *
 * @param stallNanos for how much longer nothing gets through
 */
public record Spell(Conditions conditions, long stallNanos) {
    public static final Spell FAIR = new Spell(Conditions.NONE, 0);

    public boolean isFair() {
        return stallNanos == 0 && conditions.none();
    }
}
