package dev.lanyard.panel.traffic;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.menuItem;
import static dev.lanyard.panel.widgets.Widgets.outcome;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.styled;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The form in which a test player's request is written. */
final class SenderView extends VBox {
    private static final KeyCombination SEND = KeyCombination.valueOf("Shortcut+Enter");

    SenderView(SenderViewModel model) {
        getStyleClass().add("pane-part");
        MenuButton type = new MenuButton();
        type.setId("request-type");
        type.setMnemonicParsing(false);
        type.setMaxWidth(Double.MAX_VALUE);
        type.textProperty()
                .bind(model.form.map(form -> form.map(SenderViewModel::title).orElse("Choose a request")));
        var unused = model.forms.subscribe(forms -> type.getItems()
                .setAll(forms.stream()
                        .map(form -> menuItem(SenderViewModel.title(form), () -> model.choose(form)))
                        .toList()));

        TextField player = rigid(new TextField());
        player.setPrefWidth(84);
        player.setAccessibleText("The test player's name");
        player.textProperty().bindBidirectional(model.player);

        Button send = styled(button("Send", Feather.SEND, model::send), Styles.ACCENT);
        send.setId("send");
        send.setTooltip(new Tooltip("Send as the test player, who joins if need be (" + SEND.getDisplayText() + ")"));
        send.disableProperty().bind(model.cannotSend);

        Button dismiss = iconButton("Make the test player leave", Feather.USER_MINUS, model::dismiss);
        dismiss.setId("dismiss");

        TextArea json = styled(new TextArea(), "editor");
        json.setId("request");
        json.setAccessibleText("The request, as JSON");
        json.setPromptText("A test player's request, as JSON");
        json.textProperty().bindBidirectional(model.json);
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (SEND.match(event)) {
                event.consume();
                model.send();
            }
        });

        getChildren()
                .addAll(
                        row(growing(type), rigid(label("as", "muted")), player, send, dismiss),
                        growing(json),
                        outcome(model.outcome));
    }
}
