package dev.lanyard.panel;

import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.WireClient;
import dev.lanyard.panel.mint.Mint;
import java.nio.file.Path;
import javafx.scene.control.TextArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavesPanelIT {
    @Test
    void aSaveIsFoundEditedAndBroughtBackFromTheBackup(@TempDir Path folder) {
        String mint = Fixtures.game(Mint.class, folder.resolve("mint")).toString();
        try (PanelDriver panel = new PanelDriver(PanelDriver.local(mint), folder);
                WireClient ann = WireClient.loggedIn(panel.awaitRunning(), "ann")) {
            panel.click("#go-saves");
            panel.see("#saves", "Nothing has been saved yet");
            ann.call(Mint.EARN, "gold", 555);
            panel.click("Refresh");
            panel.click("Players/ann (playing)");
            panel.see("#save", "gold", "555");

            panel.click("Edit");
            TextArea editor = (TextArea) panel.find("#save-text");
            Toolkit.run(() -> editor.setText("{\"gold\": 7.5}"));
            panel.click("Save");
            panel.see("#save-refusal", "Purse/gold");
            Toolkit.run(() -> editor.setText("{\"gold\": 777}"));
            ann.call(Mint.EARN, "gold", 1);
            panel.click("Save");
            panel.see(".question", "has changed since it was read");
            panel.click("#agree");
            panel.see("#save", "777");

            panel.see("#backups", "before-edit");
            panel.click("#backups .table-row-cell");
            panel.click("Restore…");
            panel.click("#agree");
            panel.see("#backups", "before-restore");
            panel.see("#saves", "556");
        }
    }
}
