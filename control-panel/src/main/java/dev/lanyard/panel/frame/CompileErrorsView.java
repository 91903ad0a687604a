package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.wrapped;

import dev.lanyard.admin.SourceNote;
import dev.lanyard.panel.widgets.Banner;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The compiler's errors, each with a link that opens its file. It takes no room while there are none. */
final class CompileErrorsView extends VBox {
    CompileErrorsView(FrameViewModel model, GameViewModel game) {
        setId("compile-errors");
        getStyleClass().addAll("banners", "compile-errors");
        setMinHeight(USE_PREF_SIZE);

        VBox rows = styled(new VBox(), "errors");
        var unused = model.compileErrors.subscribe(errors -> rows.getChildren()
                .setAll(errors.stream().map(error -> row(error, game)).toList()));
        ScrollPane list = new ScrollPane(rows);
        list.setFitToWidth(true);
        // By itself, the pane would be as tall as the messages are before they wrap.
        list.prefViewportHeightProperty().bind(rows.heightProperty());
        Banner headline = new Banner(
                "danger",
                Feather.ALERT_OCTAGON,
                model.compileProblem,
                FrameView.reloadAnyway(model),
                button("Compile again", Feather.PLAY, model::compileAgain));
        getChildren().addAll(headline, list);
        shownIf(model.compileErrors.map(errors -> !errors.isEmpty()), this);
    }

    private static Node row(SourceNote error, GameViewModel game) {
        Hyperlink place = rigid(new Hyperlink(error.place()));
        place.setMnemonicParsing(false);
        place.setOnAction(event -> game.edit(error));
        return styled(new HBox(place, growing(wrapped(label(error.message())))), "error");
    }
}
