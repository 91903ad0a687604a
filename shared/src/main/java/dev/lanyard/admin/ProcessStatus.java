package dev.lanyard.admin;

/**
 * One process.
 *
 * @param node where it runs, if it is another supervisor's on the same Redis; otherwise empty
 * @param pid 0 when it is not running
 * @param cpuMillis processor time used since it started
 * @param memoryBytes heap and buffer memory in use
 * @param players those logged in at a gateway; 0 for other roles
 */
public record ProcessStatus(
        Role role,
        String node,
        long pid,
        Phase state,
        long uptimeMillis,
        long cpuMillis,
        long memoryBytes,
        int restarts,
        int players) {

    /** A process of this supervisor that is not running. */
    public static ProcessStatus absent(Role role, Phase state, int restarts) {
        return new ProcessStatus(role, "", 0, state, 0, 0, 0, restarts, 0);
    }

    public ProcessStatus on(String otherNode) {
        return new ProcessStatus(role, otherNode, pid, state, uptimeMillis, cpuMillis, memoryBytes, restarts, players);
    }

    public boolean elsewhere() {
        return !node.isEmpty();
    }
}
