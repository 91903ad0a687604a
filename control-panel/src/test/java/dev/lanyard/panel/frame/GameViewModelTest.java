package dev.lanyard.panel.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Phase;
import dev.lanyard.panel.model.JoinAddress;
import dev.lanyard.panel.model.ScriptedServer;
import dev.lanyard.storage.project.Templates;
import dev.lanyard.supervisor.data.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameViewModelTest {
    private final ScriptedServer server = new ScriptedServer();
    private final NotingShell shell = new NotingShell();

    @TempDir
    Path folder;

    private Path game;
    private GameViewModel model;

    private static final class NotingShell implements Shell {
        final List<String> opened = new ArrayList<>();

        @Override
        public void open(String game) {
            opened.add(game);
        }

        @Override
        public List<String> recentGames() {
            return opened;
        }

        @Override
        public void switchTheme() {}

        @Override
        public void quit() {}
    }

    @BeforeEach
    void openAStarter() {
        game = Templates.create(folder.resolve("game"), Templates.DEFAULT).root();
        Launch launch = Launch.of(game.toString()).withData(folder.resolve("data"));
        model = new GameViewModel(launch, server.serverModel, shell, server.desktop, server.background);
    }

    @Test
    void aNewGameIsMadeWhereItWasAskedForAndOpenedUnlessItsNameIsTaken() {
        server.desktop.path = folder;
        server.desktop.answer = " 竞技 场 ";
        model.newGame("arena");
        server.desktop.answer = "game";
        model.newGame("arena");

        assertThat(shell.opened).containsExactly(folder.resolve("竞技 场").toString());
        assertThat(folder.resolve("竞技 场/src/main/java/mygame/Battle.java")).exists();
        assertThat(server.desktop.warnings).singleElement().asString().contains("is not an empty folder");
    }

    @Test
    void onceInstalledIntoUnityGenerateWritesThere() throws IOException {
        Path unity = folder.resolve("unity");
        Files.createDirectories(unity.resolve("Assets"));
        Files.createDirectories(unity.resolve("ProjectSettings"));
        server.desktop.path = unity;
        model.installIntoUnity();
        Files.writeString(game.resolve("src/main/java/Wave.java"), "@dev.lanyard.api.Message(20) record Wave() {}");

        model.generate();

        assertThat(server.desktop.warnings).isEmpty();
        assertThat(unity.resolve("Packages")).isNotEmptyDirectory();
        assertThat(unity.resolve("Assets/Lanyard/Generated/Messages.cs"))
                .content()
                .contains("class Wave");
    }

    @Test
    void generatingAGameThatDoesNotCompileSaysWhere() throws IOException {
        Files.writeString(game.resolve("src/main/java/Wave.java"), "\nrecord Wave(");

        model.generate();

        assertThat(server.desktop.warnings).singleElement().asString().contains("src/main/java/Wave.java:2");
        assertThat(model.generating.get()).isFalse();
    }

    @Test
    void playingInTheBrowserIsOfferedWhileTheGameHasAPage() throws IOException {
        JoinAddress address = new JoinAddress(server.serverModel, server.desktop, model.hasWebClient);
        server.addresses = List.of("192.168.1.5:19621");
        server.tick();
        address.playInBrowser();
        assertThat(server.desktop.browsed).isEqualTo("http://192.168.1.5:19621/");

        Files.delete(game.resolve("web/index.html"));
        for (Phase phase : List.of(Phase.RESTARTING, Phase.RUNNING)) {
            server.phase = phase;
            server.tick();
        }
        assertThat(address.webClient().get()).isEmpty();
    }
}
