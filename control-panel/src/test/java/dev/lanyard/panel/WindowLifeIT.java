package dev.lanyard.panel;

import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.panel.trouble.Trouble;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Application;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opening the window, changing the game and closing it. */
class WindowLifeIT {
    @TempDir
    Path folder;

    @Test
    void closingAsksFirstThenShowsTheStepsAndLeavesNothingRunning() throws IOException {
        try (PanelDriver panel = new PanelDriver(PanelDriver.trouble(folder), folder);
                WireClient ann = WireClient.loggedIn(panel.awaitRunning(), "ann")) {
            List<ProcessHandle> children = List.of(panel.child(Role.GATEWAY), panel.child(Role.GAME));
            panel.see(".status-bar", "1 player");
            panel.requestClose();
            panel.see(".dialog-pane", "1 player will be disconnected");
            panel.click("Cancel");

            Path release = folder.resolve("release");
            ann.send(Trouble.BLOCK, "untilFile", release.toString());
            panel.see("#stuck", "Trouble.block");
            panel.requestClose();
            panel.click("#agree");
            patiently().until(() -> !panel.text("#shutdown-steps").isEmpty());
            assertThat(panel.isClosed()).isFalse();

            Files.createFile(release);
            ann.next(Trouble.BLOCK);
            ann.notice(Codes.SHUTTING_DOWN);
            patiently().until(panel::isClosed);
            assertThat(children).noneMatch(ProcessHandle::isAlive);
        }
    }

    @Test
    void aPortInUseIsABannerAndAnotherCanBeChosenInSettings() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Launch arena = Launch.of("arena").withOverrides(Settings.DEFAULTS.with(Keys.BIND, "127.0.0.1"));
            SettingsFile.write(
                    folder.resolve("data/lanyard.toml"), Settings.DEFAULTS.with(Keys.PORT, taken.getLocalPort()));
            try (PanelDriver panel = new PanelDriver(arena, folder)) {
                panel.see("#problem", taken.getLocalPort() + " is in use");
                panel.see("#phase", "Failed");
                panel.see("#gateway-card", "Failed", "Restarts\n0");
                assertThat(panel.text("#address")).isEmpty();

                panel.click("Open Settings");
                panel.see("#network-port", String.valueOf(taken.getLocalPort()));
                panel.type("#network-port", "0");
                panel.click("Save");
                panel.see(".status-bar", "Saved 1 setting");
                panel.press(KeyCode.F5);
                WireClient.loggedIn(panel.awaitRunning(), "ann").close();
                assertThat(panel.text("#problem")).isEmpty();
            }
        }
    }

    @Test
    void aSecondCopyOnOneDataFolderFailsAndLeavesTheFirstAlone() {
        Toolkit.require();
        try (ServeProcess first =
                ServeProcess.of("arena").data(folder.resolve("data")).start()) {
            try (PanelDriver panel = new PanelDriver(PanelDriver.local("arena"), folder)) {
                panel.see("#problem", "already", folder.resolve("data").toString());
                panel.see("#phase", "Failed");
            }
            assertThat(first.status().phase()).isEqualTo(Phase.RUNNING);
        }
    }

    @Test
    void anotherGameReplacesThisOneAndIsRememberedWithTheSizeAndTheme() throws IOException {
        String trouble = PanelDriver.trouble(folder).argument();
        try (PanelDriver panel = new PanelDriver(PanelDriver.local("arena"), folder)) {
            panel.awaitRunning();
            ProcessHandle arena = panel.child(Role.GAME);
            panel.press(KeyCode.SHORTCUT, KeyCode.T);
            Toolkit.run(() -> panel.stage().setWidth(1100));
            panel.open(trouble);
            panel.see(".game-name", "trouble");
            panel.awaitRunning();
            assertThat(arena.isAlive()).isFalse();

            panel.open(folder.resolve("gone.jar").toString());
            panel.see(".notice", "There is no game called");
            panel.see("#phase", "Running");
        }
        try (PanelDriver panel = new PanelDriver(PanelDriver.local("arena"), folder)) {
            assertThat(Toolkit.call(() -> panel.stage().getScene().getWidth())).isEqualTo(1100);
            assertThat(Application.getUserAgentStylesheet()).contains("light");
            panel.click("#game-menu");
            panel.click("Open recent");
            panel.see(".context-menu", trouble);
        }
    }
}
