package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.wrapped;

import atlantafx.base.theme.Styles;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ServerEvent;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Takes the frame's place while the server shuts down, and lists the steps. */
public final class ShutdownView extends StackPane {
    public ShutdownView(String title, ObservableList<ServerEvent.ShutdownStep> steps) {
        VBox list = styled(new VBox(), "section");
        list.setId("shutdown-steps");
        Runnable show = () -> {
            list.getChildren().clear();
            for (int i = 0; i < steps.size(); i++) {
                list.getChildren().add(step(steps.get(i), i == steps.size() - 1));
            }
        };
        steps.addListener((ListChangeListener<ServerEvent.ShutdownStep>) change -> show.run());
        show.run();
        show(title, list);
    }

    /** Says what a shutdown has lost. */
    public ShutdownView(Problem loss, Runnable close) {
        setId("loss");
        show(
                "Not everything was saved",
                styled(
                        new VBox(
                                wrapped(label(loss.cause() + " " + loss.remedy(), "bad")),
                                button("Close", Feather.X, close)),
                        "section"));
    }

    private void show(String title, VBox content) {
        VBox card = styled(new VBox(label(title, Styles.TITLE_3), content), "box", "shutdown");
        card.setMaxHeight(USE_PREF_SIZE);
        getChildren().add(card);
    }

    private static Label step(ServerEvent.ShutdownStep step, boolean current) {
        Label label = wrapped(label(step.description(), step.missedDeadline() ? "bad" : current ? "current" : "muted"));
        label.setGraphic(new FontIcon(
                step.missedDeadline() ? Feather.ALERT_TRIANGLE : current ? Feather.ARROW_RIGHT : Feather.CHECK));
        return label;
    }
}
