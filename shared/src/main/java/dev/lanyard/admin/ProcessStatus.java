package dev.lanyard.admin;

/**
 * One process.
 *
 * @param pid 0 when it is not running
 * @param cpuMillis processor time used since it started
 * @param memoryBytes heap and buffer memory in use
 */
public record ProcessStatus(
        Role role, long pid, Phase state, long uptimeMillis, long cpuMillis, long memoryBytes, int restarts) {}
