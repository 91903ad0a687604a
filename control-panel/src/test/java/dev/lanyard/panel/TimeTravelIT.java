package dev.lanyard.panel;

import dev.lanyard.harness.PlantedBug;
import dev.lanyard.harness.WireClient;
import java.io.IOException;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimeTravelIT {
    @Test
    void aReportLeadsToTheGuiltyMessageAndTheGameIsRewoundToBeforeIt(@TempDir Path folder) throws IOException {
        PlantedBug bug = new PlantedBug(folder.resolve("game"));
        try (PanelDriver panel = new PanelDriver(PanelDriver.local(bug.game.toString()), folder);
                WireClient ann = WireClient.loggedIn(panel.awaitRunning(), "ann")) {
            bug.play(ann, panel.ctl());
            panel.press(KeyCode.SHORTCUT, KeyCode.B);
            panel.click("#go-recordings");
            panel.click("Explore");
            panel.see("#moment", "Recording ");
            selectGold(panel, "-9");

            panel.click("Who changed this?");
            panel.click("8 → -9");

            panel.see("#change", "Players/ann/Purse/gold: 8 → -9", "ann · MyGame.say · Say", PlantedBug.GUILTY);
            panel.awaitNo("#clock", "120.");
            panel.click("#show-timeline");
            panel.see("#events .details", PlantedBug.GUILTY);

            panel.click("#live");
            panel.see("#console", "Run");
            panel.click("gold");
            panel.press(KeyCode.W);
            panel.see("#changes", "2 changes.");
            panel.type("#condition", "< 0\n");
            panel.see("#changes", "First < 0");
            panel.click("#back-event");
            panel.see("#state", "gold\n8");
            panel.click("Rewind the game to here");
            panel.click("Rewind");
            panel.see("#phase", "paused");
            panel.see("#console", "Run");
            panel.see("#state", "gold\n8");

            panel.click("gold");
            panel.click("Edit");
            panel.type("#answer", "50\n");
            panel.see("#state", "gold\n50");
            panel.click("#pause");
            PlantedBug.say(ann, "still here");
        }
    }

    private static void selectGold(PanelDriver panel, String value) {
        panel.click("ann");
        panel.click("Purse");
        panel.see("#state", "gold\n" + value);
        panel.click("gold");
    }
}
