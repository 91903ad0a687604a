package dev.lanyard.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.supervisor.host.Os;
import org.junit.jupiter.api.Test;

class FirewallHintTest {
    @Test
    void onWindowsItNamesThePublicProfileAndTheProgramThatListens() {
        FirewallHint hint = FirewallHint.of(Os.WINDOWS, "C:\\Program Files\\Lanyard\\runtime\\bin\\java", "4000");

        assertThat(hint.advice()).contains("Public", "Private");
        assertThat(hint.command()).endsWith("program=\"C:\\Program Files\\Lanyard\\runtime\\bin\\java.exe\"");
    }

    @Test
    void onAMacThePathStaysOneWordOfTheCommand() {
        assertThat(FirewallHint.of(Os.MAC, "/Users/ann/Ann's $apps/java", "4000")
                        .command())
                .endsWith(" --unblockapp '/Users/ann/Ann'\\''s $apps/java'");
    }
}
