package dev.lanyard.panel;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Server;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.panel.frame.FrameView;
import dev.lanyard.panel.frame.Shell;
import dev.lanyard.panel.frame.ShutdownView;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.ServerModel;
import dev.lanyard.panel.widgets.Widgets;
import dev.lanyard.supervisor.data.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The window's life: it shows one game at a time, and closes only once that game's server has stopped. */
final class Panel implements Shell {
    private static final double MIN_WIDTH = 1024;
    private static final double MIN_HEIGHT = 640;
    private static final long POLL_MILLIS = 500;

    /** JavaFX's own. */
    final Thread thread = Thread.currentThread();

    private final Stage stage = new Stage();
    private final StackPane root = new StackPane();
    private final FxDesktop desktop = new FxDesktop(stage);
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("panel-poll"));
    private final ExecutorService worker = Executors.newSingleThreadExecutor(Daemons.named("panel-files"));
    private final Background background = new Background(worker, Platform::runLater);
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final Servers servers;
    private final Path preferencesFile;
    private final Launch first;
    private Preferences preferences;
    private boolean quitting;
    private boolean lossShown;

    /** Absent while one game gives way to another. */
    private @Nullable FrameView frame;

    private volatile @Nullable ServerModel serverModel;

    Panel(Launch first, Servers servers, Path preferencesFile, Preferences preferences) {
        this.first = first;
        this.servers = servers;
        this.preferencesFile = preferencesFile;
        this.preferences = preferences;
    }

    /** Draws every page without showing the window, starting the game or saving anything. */
    Panel drawUnseen() {
        furnish();
        ServerModel idle = new ServerModel(first.name(), servers.replace(first), desktop, Platform::runLater);
        FrameView unseen = new FrameView(first, idle, this, desktop, background, desktop.lastDone());
        root.getChildren().setAll(unseen);
        unseen.onEachPage(() -> stage.getScene().snapshot(null));
        unseen.close();
        return this;
    }

    private void furnish() {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(
                root,
                Math.max(MIN_WIDTH, Math.min(preferences.width(), screen.getWidth())),
                Math.max(MIN_HEIGHT, Math.min(preferences.height(), screen.getHeight() - 40)));
        scene.getStylesheets()
                .add(requireNonNull(Panel.class.getResource("panel.css")).toExternalForm());
        scene.addEventFilter(
                KeyEvent.KEY_PRESSED, event -> Optional.ofNullable(frame).ifPresent(shown -> shown.handle(event)));
        applyTheme();
        // Showing text now makes a system without fonts fail while Lanyard can still serve in the terminal instead.
        root.getChildren().add(Widgets.label("Opening " + first.name() + "…", "muted"));
        stage.setScene(scene);
        stage.setTitle("Lanyard");
        stage.getIcons()
                .add(new Image(
                        requireNonNull(Panel.class.getResource("icon.png")).toExternalForm()));
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        stage.setMaximized(preferences.maximized());
        stage.iconifiedProperty()
                .addListener((observed, before, minimised) ->
                        Optional.ofNullable(frame).ifPresent(shown -> shown.setOnScreen(!minimised)));
        // On a Mac, Quit in the application's menu and in the Dock arrives here too.
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
    }

    /** Shows the window and starts the first game. */
    Panel show() {
        // The server's processes are spawned while the window opens, and start while its pages are built.
        ServerModel opened = start(first, servers.replace(first));
        furnish();
        stage.show();
        Platform.runLater(() -> attach(first, opened));
        var unused = timer.scheduleAtFixedRate(
                () -> Optional.ofNullable(serverModel).ifPresent(ServerModel::pollOnSchedule),
                POLL_MILLIS,
                POLL_MILLIS,
                TimeUnit.MILLISECONDS);
        unused = timer.scheduleWithFixedDelay(
                () -> Optional.ofNullable(serverModel).ifPresent(ServerModel::beat),
                ServerModel.BEAT_MILLIS,
                ServerModel.BEAT_MILLIS,
                TimeUnit.MILLISECONDS);
        return this;
    }

    /** Completes when the window and its server are gone. */
    CompletableFuture<Void> closed() {
        return closed;
    }

    @Override
    public void open(String game) {
        background.run(
                () -> {
                    Launch found = Launch.of(game);
                    // The command line's data folder belongs to its game; its settings, such as the port, to this run.
                    return found.game().equals(first.game()) ? first : found.withOverrides(first.overrides());
                },
                launch -> leave("Stop this game and open " + launch.name() + "?", "Open", () -> run(launch)),
                cause -> desktop.warn("Could not open the game", cause));
    }

    @Override
    public List<String> recentGames() {
        return Stream.concat(preferences.recentGames().stream(), Stream.of(Launch.DEFAULT_GAME))
                .distinct()
                .toList();
    }

    @Override
    public void switchTheme() {
        remember(preferences.withOtherTheme());
        applyTheme();
    }

    @Override
    public void quit() {
        if (lossShown) {
            end();
            return;
        }
        leave("Stop the server and quit?", "Quit", () -> {
            if (!quitting) {
                quitting = true;
                remember(preferences.withWindow(root.getWidth(), root.getHeight(), stage.isMaximized()));
                background.run(
                        () -> {
                            servers.close();
                            return servers;
                        },
                        stopped -> stopped.loss().ifPresentOrElse(this::showLoss, this::end),
                        cause -> end());
            }
        });
    }

    /** The window stays until the host has read it. */
    private void showLoss(Problem loss) {
        lossShown = true;
        root.getChildren().setAll(new ShutdownView(loss, this::end));
    }

    /** Asks if anyone is playing or saving fails, then shows the shutdown's steps in the frame's place. */
    private void leave(String question, String verb, Runnable next) {
        ServerModel leaving = serverModel;
        if (frame == null || leaving == null) {
            next.run();
            return;
        }
        leaving.confirmDisconnect(
                question,
                verb,
                () -> leaving.confirmSaved(verb, () -> {
                    Optional.ofNullable(frame).ifPresent(FrameView::close);
                    frame = null;
                    root.getChildren()
                            .setAll(new ShutdownView(
                                    "Stopping " + leaving.status().game(), leaving.shutdownSteps()));
                    next.run();
                }));
    }

    private void run(Launch launch) {
        background.run(
                () -> servers.replace(launch),
                server -> {
                    if (!quitting) {
                        attach(launch, start(launch, server));
                        servers.loss().ifPresent(loss -> desktop.warn("The last game lost progress", loss.cause()));
                    }
                },
                cause -> root.getChildren().setAll(Widgets.wrapped(Widgets.label(cause, "bad"))));
    }

    private ServerModel start(Launch launch, Server server) {
        Optional.ofNullable(serverModel).ifPresent(ServerModel::close);
        ServerModel opened = new ServerModel(launch.name(), server, desktop, Platform::runLater);
        opened.run(new Command.Start());
        serverModel = opened;
        return opened;
    }

    private void attach(Launch launch, ServerModel opened) {
        remember(preferences.withGame(launch.argument()));
        frame = new FrameView(launch, opened, this, desktop, background, desktop.lastDone());
        root.getChildren().setAll(frame);
        // Left alone, the focus would land on Stop, one stray key press from a shutdown.
        frame.requestFocus();
        stage.setTitle(launch.name() + " – Lanyard");
    }

    private void end() {
        timer.shutdown();
        worker.shutdown();
        Optional.ofNullable(serverModel).ifPresent(ServerModel::close);
        stage.hide();
        closed.complete(null);
    }

    private void remember(Preferences next) {
        preferences = next;
        background.run(
                () -> next.write(preferencesFile),
                file -> {},
                cause -> desktop.warn("Could not save the panel's preferences", cause));
    }

    private void applyTheme() {
        Application.setUserAgentStylesheet(
                (preferences.dark() ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }
}
