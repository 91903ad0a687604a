package dev.lanyard.supervisor.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.Processes;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.loop.ThreadLoop;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class PipedChildIT {
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFrozenProcessBlocksNoCallerAndCanBeKilled() throws Exception {
        Process process = new ProcessBuilder("sleep", "600").start();
        try (MergedLog log = new MergedLog()) {
            Child child = new PipedChild(
                    Role.GAME, Settings.DEFAULTS, process, new ThreadLoop(log), log, (from, message) -> {});
            Processes.signal("STOP", process.toHandle());
            var moreThanAPipeHolds = child.ask(new Command.Say(null, "x".repeat(1 << 20)), Duration.ofHours(1));
            child.poll().join();
            assertThat(child.isAlive()).isTrue();

            child.kill();
            assertThat(child.exit().join()).isEqualTo(128 + 9);
            assertThat(moreThanAPipeHolds.join().text()).isEqualTo("The game process ended before it answered.");
        } finally {
            process.destroyForcibly();
        }
    }
}
