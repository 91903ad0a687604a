package dev.lanyard.panel;

import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Role;
import dev.lanyard.harness.Disk;
import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.WireClient;
import dev.lanyard.panel.mint.Mint;
import dev.lanyard.settings.Keys;
import dev.lanyard.supervisor.data.Launch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailingSavesPanelIT {
    @Test
    void closingTheWindowWhileSavingFailsAsksFirstAndThenShowsTheLoss(@TempDir Path folder) throws Exception {
        Launch mint = PanelDriver.local(
                Fixtures.game(Mint.class, folder.resolve("mint")).toString());
        try (PanelDriver panel =
                new PanelDriver(mint.withOverrides(mint.overrides().with(Keys.GAME_STOP_SECONDS, 4)), folder)) {
            try (WireClient ann = WireClient.loggedIn(panel.awaitRunning(), "ann")) {
                Disk.fill(panel.child(Role.GAME));
                ann.call(Mint.EARN, "gold", 5);
            }
            panel.see("#alerts", "Saving fails");
            panel.see(".status-bar", "0 players");

            panel.requestClose();
            panel.see(".question", "Quit anyway?", "would lose progress");
            panel.click("#agree");
            panel.see("#loss", "could not save");
            assertThat(panel.isClosed()).isFalse();
            panel.click("Close");
            patiently().until(panel::isClosed);
        }
    }
}
