package dev.lanyard.panel.frame;

import dev.lanyard.admin.Phase;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.files.FileTree;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.ServerModel;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.storage.project.Templates;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.tools.gen.Generator;
import dev.lanyard.tools.gen.UnityProject;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What can be done with a game's files: make a game, open one, and bring its messages to the clients. */
final class GameViewModel {
    final ObjectProperty<List<String>> templates = new SimpleObjectProperty<>(List.of());
    final BooleanProperty hasWebClient = new SimpleBooleanProperty();
    final BooleanProperty generating = new SimpleBooleanProperty();

    private final Launch launch;
    private final Shell shell;
    private final Desktop desktop;
    private final Background background;

    GameViewModel(Launch launch, ServerModel serverModel, Shell shell, Desktop desktop, Background background) {
        this.launch = launch;
        this.shell = shell;
        this.desktop = desktop;
        this.background = background;
        background.run(Templates::names, templates::set, cause -> desktop.warn("Could not list the templates", cause));
        lookForWebClient();
        // Again at every start, since the author may have added one meanwhile.
        serverModel.reading().addListener((observed, before, now) -> {
            if (now.now().phase() == Phase.RUNNING && before.now().phase() != Phase.RUNNING) {
                lookForWebClient();
            }
        });
    }

    void newGame(String template) {
        desktop.ask(
                "What is the new game called?",
                "my-game",
                "Choose where…",
                name -> desktop.chooseFolder(
                        "Where to make the folder " + name.strip(),
                        parent -> background.run(
                                () -> Templates.create(parent.resolve(name.strip()), template),
                                game -> shell.open(game.root().toString()),
                                cause -> desktop.warn("Could not make the game", cause))));
    }

    void openFolder() {
        desktop.chooseFolder("Open a game's folder", folder -> shell.open(folder.toString()));
    }

    void openJar() {
        desktop.chooseFile("Open a game's jar", "*.jar", jar -> shell.open(jar.toString()));
    }

    void showFiles() {
        background.run(
                () -> Files.isDirectory(launch.game())
                        ? launch.game()
                        : launch.game().resolveSibling(""),
                desktop::open,
                cause -> desktop.warn("Could not show the game's files", cause));
    }

    void edit(SourceNote error) {
        desktop.open(launch.game().resolve(error.file()));
    }

    void generate() {
        generate("Could not generate the client code", this::writeClientCode);
    }

    void installIntoUnity() {
        desktop.chooseFolder(
                "Choose the Unity project",
                project -> generate("Could not finish the installation", () -> {
                    String installed = UnityProject.install(project, launch.settingsFile());
                    return installed + " " + writeClientCode();
                }));
    }

    private void generate(String failure, Callable<String> work) {
        if (generating.get()) {
            return;
        }
        generating.set(true);
        desktop.done("Generating…");
        background.run(
                work,
                outcome -> {
                    generating.set(false);
                    desktop.done(outcome);
                },
                cause -> {
                    generating.set(false);
                    desktop.done("");
                    desktop.warn(failure, cause);
                });
    }

    private String writeClientCode() {
        return Generator.of(
                        launch.game(), SettingsFile.read(launch.settingsFile()).with(launch.overrides()), launch.data())
                .run();
    }

    private void lookForWebClient() {
        background.run(
                () -> {
                    try (FileTree game = FileTree.open(launch.game())) {
                        return Files.isRegularFile(game.root().resolve("web/index.html"));
                    }
                },
                hasWebClient::set,
                unreadable -> hasWebClient.set(false));
    }
}
