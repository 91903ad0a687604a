package dev.lanyard.admin;

import java.util.Set;

/**
 * Which messages to watch. It is applied where they pass, so that the rest cost nearly nothing.
 *
 * @param player only those from or to this name; empty for anyone
 * @param ids only these; empty for all
 * @param hiddenIds never these, such as snapshots
 * @param problemsOnly only requests that were not handled
 */
public record TrafficFilter(
        String player,
        Set<Integer> ids,
        Set<Integer> hiddenIds,
        boolean incoming,
        boolean outgoing,
        boolean problemsOnly) {
    public static final TrafficFilter ALL = new TrafficFilter("", Set.of(), Set.of(), true, true, false);
}
