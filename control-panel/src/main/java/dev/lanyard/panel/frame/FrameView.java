package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.light;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Status;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.JoinAddress;
import dev.lanyard.panel.model.ServerModel;
import dev.lanyard.panel.widgets.Banner;
import dev.lanyard.panel.widgets.Page;
import dev.lanyard.panel.widgets.Widgets;
import dev.lanyard.supervisor.data.Launch;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;

/** The whole panel for one game. */
public final class FrameView extends BorderPane {
    private final Shortcuts keys = new Shortcuts();
    private final Pages pages;

    /**
     * Makes the frame and its pages.
     *
     * @param lastDone what the status bar says has just been done
     */
    public FrameView(
            Launch launch,
            ServerModel serverModel,
            Shell shell,
            Desktop desktop,
            Background background,
            ObservableValue<String> lastDone) {
        FrameViewModel model = new FrameViewModel(serverModel);
        GameViewModel game = new GameViewModel(launch, serverModel, shell, desktop, background);
        JoinAddress address = new JoinAddress(serverModel, desktop, game.hasWebClient);
        pages = new Pages(launch, serverModel, address, desktop, background);

        PageStack stack = growing(new PageStack(pages));
        // Not sooner, since the server's start needs the processor.
        var unused = model.status.map(Status::phase).subscribe(phase -> {
            if (phase != Phase.STARTING) {
                stack.prepare();
            }
        });
        keys.add(
                "Shortcut+F",
                "Find",
                () -> Optional.ofNullable(stack.open().lookup("." + Widgets.FILTER))
                        .ifPresent(Node::requestFocus));
        keys.add("Shortcut+Q", "Quit", shell::quit);

        setTop(new TopBar(model, address, keys, shell));
        setLeft(new Sidebar(pages, keys, shell, game, model::toggleDebugger));
        setCenter(new VBox(
                new CompileErrorsView(model, game),
                banners(model),
                new AlertsView(model.alerts),
                new AttachView(model, desktop),
                stack));
        setBottom(statusBar(model, lastDone));
    }

    /** Runs the shortcut that a key press stands for, if any. */
    public void handle(KeyEvent event) {
        keys.handle(event);
    }

    /** Opens each page in turn, and runs the action while it is open. */
    public void onEachPage(Runnable action) {
        for (Page page : pages.all) {
            pages.current.set(page);
            action.run();
        }
    }

    /** Ends what the pages have started. */
    public void close() {
        pages.close();
    }

    public void setOnScreen(boolean onScreen) {
        pages.setOnScreen(onScreen);
    }

    private Node banners(FrameViewModel model) {
        Banner problem = new Banner(
                "danger",
                Feather.ALERT_OCTAGON,
                model.problem,
                reloadAnyway(model),
                button("Show log", Feather.FILE_TEXT, () -> pages.showLog(Level.DEBUG, "")),
                Widgets.shownIf(
                        model.status.map(now -> now.problem() != null && now.phase() != Phase.STOPPED),
                        button("Open Settings", Feather.SLIDERS, pages::showSettings)));
        problem.setId("problem");
        Banner stuck = new Banner(
                "warning",
                Feather.ALERT_TRIANGLE,
                model.stuck,
                button("Show stack", Feather.FILE_TEXT, () -> pages.showLog(Level.WARN, "")),
                button("Abort", Feather.X_OCTAGON, model::abort));
        stuck.setId("stuck");
        Banner held = new Banner(
                "warning",
                Feather.PAUSE_CIRCLE,
                model.heldBefore,
                button("Show log", Feather.FILE_TEXT, () -> pages.showLog(Level.WARN, "")),
                button("Try again", Feather.PLAY, model::tryAgain));
        held.setId("held");
        return styled(new VBox(problem, stuck, held, new Banner("info", Feather.POWER, model.stopping)), "banners");
    }

    static Node reloadAnyway(FrameViewModel model) {
        return Widgets.shownIf(model.reloadHeld, button("Reload anyway", Feather.ZAP, model::reloadAnyway));
    }

    private Node statusBar(FrameViewModel model, ObservableValue<String> lastDone) {
        Label phase = label(model.held.flatMap(
                held -> model.status.map(now -> held.isEmpty() ? Format.title(now.phase()) : "Game " + held)));
        styledIf(model.held.map(held -> !held.isEmpty()), "held", phase);
        phase.setId("phase");
        phase.setGraphic(light(model.status.map(Status::phase)));
        Hyperlink errors = styledIf(model.errors.map(count -> count > 0), "bad", new Hyperlink());
        errors.setId("error-count");
        errors.textProperty().bind(model.errors.map(count -> Format.count(count, "error")));
        errors.setOnAction(event -> pages.showLog(Level.ERROR, ""));
        StatusBar bar = new StatusBar();
        bar.textProperty().bind(lastDone);
        bar.getLeftItems().add(rigid(row(phase)));
        bar.getRightItems().add(rigid(row(label(model.players), label(model.messages), label(model.tickLoad), errors)));
        return bar;
    }
}
