package dev.lanyard.panel;

import dev.lanyard.storage.project.Templates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameFolderPanelIT {
    @Test
    void compileErrorsAreListedUntilTheyAreFixed(@TempDir Path folder) throws IOException {
        Path game = Templates.create(folder.resolve("game"), Templates.DEFAULT).root();
        Path broken =
                Files.writeString(game.resolve("src/main/java/Boss_1.java"), "class Boss {\n Axe axe;\n Bow bow; }");

        try (PanelDriver panel = new PanelDriver(PanelDriver.local(game.toString()), folder)) {
            panel.see("#compile-errors", "src/main/java/Boss_1.java:2", "class Axe", "Boss_1.java:3", "class Bow");

            panel.see("#compile-errors", "The game does not compile.", "Compile again");
            Files.delete(broken);

            panel.awaitRunning();
            panel.awaitNo("#compile-errors", "does not compile");
            panel.see(".join", "Play in browser");

            Files.writeString(broken, "class Boss { Axe axe; }");
            panel.see("#compile-errors", "The old code goes on", "Boss_1.java:1", "class Axe");
            panel.see(".notice", "The reload failed");
            panel.see("#phase", "Running");
        }
    }
}
