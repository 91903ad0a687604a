package dev.lanyard.panel.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.ServerEvent;
import dev.lanyard.panel.model.ScriptedServer;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.settings.Setting.Effect;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsViewModelTest {
    private final ScriptedServer server = new ScriptedServer();
    private Path file;
    private SettingsViewModel model;

    @BeforeEach
    void open(@TempDir Path folder) {
        file = folder.resolve("lanyard.toml");
        model = new SettingsViewModel(
                server.serverModel,
                server.desktop,
                server.background,
                file,
                Settings.DEFAULTS.with(Keys.BIND, "127.0.0.1"));
        server.traffic = ScriptedServer.traffic(1, 0);
        server.tick();
        model.setShown(true);
    }

    @Test
    void aWrongValueIsNamedAsItIsTypedAndNothingIsSaved() {
        field(Keys.MAX_PLAYERS).text.set("8");
        field(Keys.PORT).text.set("70000");
        assertThat(field(Keys.PORT).error.getValue()).isEqualTo("Must be a whole number from 0 to 65535.");
        assertThat(model.summary.get()).contains("network.port");
        model.save();
        assertThat(file).doesNotExist();
    }

    @Test
    void savingKeepsWhatWasWrittenInTheFileMeanwhile() throws IOException {
        Files.writeString(file, "[log]\nfiles = 3\n");
        save(Keys.MAX_PLAYERS, " 8");
        assertThat(SettingsFile.read(file).values()).isEqualTo(Map.of("log.files", "3", "limits.players", "8"));
        assertThat(field(Keys.LOG_FILES).text.get()).isEqualTo("3");
        assertThat(model.edited.get()).isFalse();
    }

    @Test
    void aBrokenFileIsReportedAndLeftAloneAndTheEditIsKept() throws IOException {
        Files.writeString(file, "prot = 1\n");
        save(Keys.MAX_PLAYERS, "8");
        assertThat(model.fileError.get()).contains("prot");
        assertThat(file).hasContent("prot = 1");
        assertThat(model.canSave.get()).isTrue();
    }

    @Test
    void aRestartIsAskedForUntilThereHasBeenOneThatWasNotACrash() {
        save(Keys.MAX_PLAYERS, "8");
        assertThat(model.pending.get()).isEqualTo(Effect.GAME_RESTART);
        save(Keys.PORT, "4000");
        server.happen(new ServerEvent.Crashed(Role.GAME, "It was killed."));
        server.happen(new ServerEvent.PhaseChanged(Phase.RUNNING, null));
        server.happen(new ServerEvent.StartingAgain("It was aborted."));
        server.happen(new ServerEvent.PhaseChanged(Phase.RUNNING, null));
        assertThat(model.pending.get()).isEqualTo(Effect.FULL_RESTART);
        model.restart();
        assertThat(server.commands).containsExactly(new Command.Restart(false, true));
        assertThat(server.desktop.questions).singleElement().asString().contains("1 player will be disconnected");
        server.happen(new ServerEvent.PhaseChanged(Phase.RUNNING, null));
        assertThat(model.pending.get()).isEqualTo(Effect.AT_ONCE);
    }

    @Test
    void aMatchThatCannotBeKeptIsEndedOnlyIfTheHostAgrees() {
        for (boolean agrees : new boolean[] {false, true}) {
            server.desktop.agrees = agrees;
            server.reply = Reply.refused(new Problem("It cannot be recovered.", "It would end."));
            model.restart();
            server.reply = Reply.done("Running.");
            server.settle();
        }
        assertThat(server.desktop.questions).hasSize(2).allMatch(question -> question.contains("cannot be recovered"));
        assertThat(server.commands)
                .containsExactly(
                        new Command.Restart(false, true),
                        new Command.Restart(false, true),
                        new Command.Restart(false, false));
    }

    @Test
    void theLogLevelAppliesAtOnceAndAnOverriddenSettingNeedsNoRestart() {
        save(Keys.LOG_LEVEL, "debug");
        save(Keys.BIND, "localhost");
        assertThat(server.commands).containsExactly(new Command.SetLogLevel(Level.DEBUG));
        assertThat(model.pending.get()).isEqualTo(Effect.AT_ONCE);
    }

    private void save(Setting<?> setting, String text) {
        field(setting).text.set(text);
        model.save();
    }

    private Field field(Setting<?> setting) {
        return model.fields.get(Keys.all().indexOf(setting));
    }
}
