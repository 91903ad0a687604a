package dev.lanyard.supervisor.process;

import dev.lanyard.admin.Role;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.supervisor.host.Os;
import java.time.Duration;

/**
 * A process that ended unasked.
 *
 * @param wasRunning whether it had said that it was ready
 * @param recoverable whether it is a game whose journal brings it back
 */
public record Crash(ChildSlot slot, int status, Duration age, boolean wasRunning, boolean recoverable) {
    private static final int OUT_OF_MEMORY = 3;
    private static final int KILLED = Os.current() == Os.WINDOWS ? 1 : 128 + 9;

    /** Whether it says nothing against the next process: this one ran, and was killed or will be recovered. */
    public boolean harmless() {
        return wasRunning && (status == KILLED || recoverable);
    }

    ToChild.Ending ending() {
        return status == KILLED
                ? ToChild.Ending.IMPOSED
                : status == OUT_OF_MEMORY ? ToChild.Ending.OUT_OF_MEMORY : ToChild.Ending.OWN_EXIT;
    }

    /** What happened, to follow "The game process". */
    public String how() {
        if (status == OUT_OF_MEMORY) {
            return "exited with code 3, which is how Java reports that it ran out of memory"
                    + (slot.role() == Role.GAME ? " (" + Keys.GAME_MEMORY_MB.key() + ")" : "");
        }
        return status == KILLED && Os.current() != Os.WINDOWS ? "was killed" : "exited with code " + status;
    }
}
