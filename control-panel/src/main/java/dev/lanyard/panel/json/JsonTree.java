package dev.lanyard.panel.json;

import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.rigid;

import atlantafx.base.controls.Spacer;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A virtual list of a tree's visible rows. A click or the arrow keys open and close a branch. */
public final class JsonTree extends ListView<JsonRow> {
    private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");
    private static final double ROW_HEIGHT = 22;
    private static final double INDENT = 12;

    private final JsonViewModel model;
    private final List<RowAction> actions;
    private boolean replacing;
    private boolean selectionWanted;

    /**
     * Makes a tree.
     *
     * @param empty says what will appear here
     */
    public JsonTree(JsonViewModel model, ObservableValue<String> empty, RowAction... actions) {
        this.actions = List.of(actions);
        this.model = model;
        getStyleClass().addAll("log", "json");
        setFixedCellSize(ROW_HEIGHT);
        setPlaceholder(Widgets.placeholder(empty));
        setCellFactory(list -> new Line());
        addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        getSelectionModel().selectedItemProperty().addListener((observed, before, row) -> {
            if (!replacing && row != null) {
                model.selection.set(row.path());
            }
        });
        model.selection.addListener((observed, before, path) -> {
            JsonRow row = getSelectionModel().getSelectedItem();
            if (row == null || !row.path().equals(path)) {
                selectionWanted = true;
                select();
            }
        });
        var unused = model.rows.subscribe(this::replace);
    }

    private void replace(List<JsonRow> rows) {
        replacing = true;
        getSelectionModel().clearSelection();
        getItems().setAll(rows);
        select();
    }

    private void select() {
        replacing = true;
        getItems().stream()
                .filter(row -> row.path().equals(model.selection.get()))
                .findFirst()
                .ifPresent(getSelectionModel()::select);
        replacing = false;
        if (selectionWanted) {
            requestLayout();
        }
    }

    /** Scrolls here, because a row that was selected from elsewhere is listed only after its branch has opened. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        JsonRow selected = getSelectionModel().getSelectedItem();
        if (selectionWanted
                && selected != null
                && selected.path().equals(model.selection.get())
                && lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            selectionWanted = false;
            Widgets.scrollIntoView(flow, getSelectionModel().getSelectedIndex());
        }
    }

    private void press(KeyEvent event) {
        JsonRow row = getSelectionModel().getSelectedItem();
        if (row == null) {
            return;
        }
        if (COPY.match(event)) {
            model.text(row, text -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text)));
        } else if (event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.RIGHT) {
            model.setOpen(row, event.getCode() == KeyCode.RIGHT);
            event.consume();
        } else if (!event.isShortcutDown() && !event.isAltDown()) {
            actions.stream()
                    .filter(action ->
                            action.key() == event.getCode() && action.offered().test(row))
                    .forEach(action -> action.run().accept(row));
        }
    }

    private final class Line extends ListCell<JsonRow> {
        private final Label arrow = rigid(label("", "muted", "twist"));
        private final Label name = rigid(label("", "name"));
        private final Label value = label("", "value");
        private final HBox line = new HBox(arrow, name, value);
        private final List<Button> buttons = new ArrayList<>();

        Line() {
            // As wide as the list, so that a long value is cut and needs no scroll bar.
            setPrefWidth(0);
            setGraphic(line);
            line.setVisible(false);
            setOnMousePressed(event -> {
                if (getItem() != null) {
                    model.setOpen(getItem(), !getItem().open());
                }
            });
            hoverProperty().addListener((observed, before, now) -> offer());
            selectedProperty().addListener((observed, before, now) -> offer());
        }

        /** The buttons are made when a row first needs them, since most never do. */
        private void offer() {
            JsonRow row = getItem();
            boolean wanted = row != null && (isHover() || isSelected());
            if (wanted && buttons.size() < actions.size()) {
                actions.forEach(action -> buttons.add(button(action)));
                line.getChildren().add(new Spacer());
                line.getChildren().addAll(buttons);
            }
            for (int i = 0; i < buttons.size(); i++) {
                buttons.get(i).setVisible(wanted && actions.get(i).offered().test(row));
                buttons.get(i).setManaged(buttons.get(i).isVisible());
            }
        }

        private Button button(RowAction action) {
            Button button = rigid(Widgets.styled(new Button(action.text()), "row-action"));
            button.setFocusTraversable(false);
            button.setTooltip(new Tooltip(action.text() + " (" + action.key().getName() + ")"));
            // On the press, since a live tree may give this cell to another row before the release.
            button.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
                event.consume();
                JsonRow row = getItem();
                model.selection.set(row.path());
                action.run().accept(row);
            });
            return button;
        }

        @Override
        protected void updateItem(@Nullable JsonRow row, boolean empty) {
            super.updateItem(row, empty);
            line.setVisible(row != null);
            offer();
            if (row == null) {
                return;
            }
            line.setPadding(new Insets(0, 0, 0, INDENT * (row.path().size() - 1)));
            line.setAlignment(Pos.CENTER_LEFT);
            arrow.setText(row.kind() != JsonRow.Kind.BRANCH ? "" : row.open() ? "▾" : "▸");
            name.setText(Format.clip(row.name(), 60));
            value.setText(row.value());
            value.pseudoClassStateChanged(PseudoClass.getPseudoClass("changed"), row.changed());
            for (JsonRow.Kind kind : JsonRow.Kind.values()) {
                value.pseudoClassStateChanged(PseudoClass.getPseudoClass(Format.word(kind)), kind == row.kind());
            }
        }
    }
}
