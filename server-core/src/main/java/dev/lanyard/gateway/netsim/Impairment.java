package dev.lanyard.gateway.netsim;

import dev.lanyard.admin.Conditions;

/**
 * What a connection's network is like from now on.
 *
 * @param stallNanos for how much longer nothing gets through
 */
public record Impairment(Conditions conditions, long stallNanos) {
    public static final Impairment NONE = new Impairment(Conditions.NONE, 0);

    public boolean isNone() {
        return stallNanos == 0 && conditions.none();
    }
}
