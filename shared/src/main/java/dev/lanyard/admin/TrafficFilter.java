package dev.lanyard.admin;

import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Which messages to watch. It is applied where they pass, so that the rest cost nearly nothing.
 *
 * @param player only those from or to this name; empty for anyone
 * @param only just these; empty for all
 * @param hidden never these, such as snapshots
 * @param problemsOnly only requests that were not handled
 * @param watcher who is looking; a filter replaces only the same watcher's last
 */
public record TrafficFilter(
        String player,
        Kinds only,
        Kinds hidden,
        boolean incoming,
        boolean outgoing,
        boolean problemsOnly,
        long watcher) {
    private static final long THIS_PROCESS = ThreadLocalRandom.current().nextLong();
    public static final TrafficFilter ALL = of("");

    /** A filter whose watcher is this process. */
    public TrafficFilter(
            String player, Kinds only, Kinds hidden, boolean incoming, boolean outgoing, boolean problemsOnly) {
        this(player, only, hidden, incoming, outgoing, problemsOnly, THIS_PROCESS);
    }

    /**
     * The messages that have one of these ids, or one of these names.
     *
     * @param names parts of an {@link Exchange#type}, in lower case
     */
    public record Kinds(Set<Integer> ids, Set<String> names) {
        public static final Kinds NONE = new Kinds(Set.of(), Set.of());

        private boolean include(int id, String type) {
            return ids.contains(id)
                    || (!names.isEmpty() && names.stream().anyMatch(type.toLowerCase(Locale.ROOT)::contains));
        }
    }

    /** Everything from or to a player. */
    public static TrafficFilter of(String player) {
        return new TrafficFilter(player, Kinds.NONE, Kinds.NONE, true, true, false);
    }

    /** Whether a message passes, its player aside. The arguments are those of an {@link Exchange}. */
    public boolean admits(boolean fromClient, int id, String type, boolean ok) {
        return (fromClient ? incoming : outgoing)
                && !(ok && problemsOnly)
                && ((only.ids.isEmpty() && only.names.isEmpty()) || only.include(id, type))
                && !hidden.include(id, type);
    }
}
