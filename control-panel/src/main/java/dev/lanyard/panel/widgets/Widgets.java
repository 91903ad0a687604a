package dev.lanyard.panel.widgets;

import atlantafx.base.controls.Spacer;
import atlantafx.base.controls.ToggleSwitch;
import atlantafx.base.theme.Styles;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Reply;
import dev.lanyard.panel.model.Format;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.CustomTextField;
import org.controlsfx.control.textfield.TextFields;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small controls in the panel's style. */
public final class Widgets {
    /** The style class of a page's filter box, by which the Find shortcut reaches it. */
    public static final String FILTER = "filter-box";

    private Widgets() {}

    public static <T extends Node> T styled(T node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    public static Label label(String text, String... classes) {
        return styled(new Label(text), classes);
    }

    public static Label label(ObservableValue<String> text, String... classes) {
        Label label = label("", classes);
        label.textProperty().bind(text);
        return label;
    }

    /** Keeps a control from being squeezed when its row is short of room. */
    public static <T extends Region> T rigid(T region) {
        region.setMinWidth(Region.USE_PREF_SIZE);
        return region;
    }

    /** Gives a node the room that is left in its row or column. */
    public static <T extends Node> T growing(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    public static Label wrapped(Label label) {
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Button button(String text, Ikon icon, Runnable action) {
        Button button = rigid(new Button(text, new FontIcon(icon)));
        button.setOnAction(event -> action.run());
        return button;
    }

    /** A button with only an icon; the hint is its tooltip, and what a screen reader says. */
    public static Button iconButton(String hint, Ikon icon, Runnable action) {
        Button button = styled(button("", icon, action), Styles.BUTTON_ICON, Styles.FLAT);
        button.setTooltip(new Tooltip(hint));
        button.setAccessibleText(hint);
        return button;
    }

    /** A menu entry whose text is shown as it is, underscores included. */
    public static MenuItem menuItem(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static TextField filterBox(String prompt, StringProperty text) {
        CustomTextField box = styled((CustomTextField) TextFields.createClearableTextField(), FILTER);
        box.setLeft(new FontIcon(Feather.SEARCH));
        box.setPromptText(prompt);
        box.setAccessibleText(prompt);
        box.textProperty().bindBidirectional(text);
        box.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                box.clear();
            }
        });
        return box;
    }

    /** A button whose menu chooses one of a few values. */
    public static <T> MenuButton choice(List<T> options, ObjectProperty<T> value, Function<T, String> name) {
        MenuButton menu = rigid(new MenuButton());
        menu.textProperty().bind(value.map(name));
        options.forEach(option -> menu.getItems().add(menuItem(name.apply(option), () -> value.set(option))));
        return menu;
    }

    public static ToggleSwitch toggle(String text, BooleanProperty value) {
        ToggleSwitch toggle = rigid(new ToggleSwitch(text));
        toggle.selectedProperty().bindBidirectional(value);
        return toggle;
    }

    /** Stops a list from following its newest rows when someone reaches for one, so that it stays where it is. */
    public static void holdOnReach(Node list, BooleanProperty following, BooleanSupplier empty) {
        list.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> following.set(empty.getAsBoolean()));
        list.addEventFilter(ScrollEvent.SCROLL, event -> {
            if (event.getDeltaY() > 0) {
                following.set(false);
            }
        });
    }

    /** Puts a row in the middle of its list, unless it can be seen where it is. */
    public static void scrollIntoView(VirtualFlow<?> flow, int index) {
        flow.layout();
        IndexedCell<?> first = flow.getFirstVisibleCell();
        IndexedCell<?> last = flow.getLastVisibleCell();
        if (index < 0 || first == null || last == null) {
            return;
        }
        if (index < first.getIndex() || index > last.getIndex()) {
            flow.scrollToTop(Math.max(0, index - (last.getIndex() - first.getIndex()) / 2));
            flow.layout();
        }
        flow.scrollTo(index);
    }

    /** Two parts with a divider that can be dragged; the first starts with a share of the room. */
    public static SplitPane split(Orientation orientation, double share, Node first, Node second) {
        SplitPane split = new SplitPane(first, second) {
            private double size;

            /** Keeps the shares as the size changes. Left alone, the parts would grow by the same amount. */
            @Override
            protected void layoutChildren() {
                double[] shares = getDividerPositions();
                super.layoutChildren();
                double before = size;
                size = orientation == Orientation.VERTICAL ? getHeight() : getWidth();
                if (size != before) {
                    setDividerPositions(shares);
                }
            }
        };
        split.setOrientation(orientation);
        split.setDividerPositions(share);
        return split;
    }

    /** A reply's text, in red if it is a refusal; hidden while there is none. */
    public static Label outcome(ObservableValue<Reply> reply) {
        Label label = wrapped(label(reply.map(now -> Format.clip(now.text(), 400)), "outcome"));
        label.setMaxHeight(64);
        return shownIf(label.textProperty().isNotEmpty(), styledIf(reply.map(now -> !now.ok()), "bad", label));
    }

    public static HBox row(Node... children) {
        return styled(new HBox(children), "row");
    }

    public static VBox card(String title, Node... content) {
        VBox card = styled(new VBox(label(title, "heading")), "box");
        card.getChildren().addAll(content);
        return card;
    }

    /** A grid whose columns are equally wide. */
    public static GridPane columns(int count) {
        GridPane grid = styled(new GridPane(), "columns");
        for (int i = 0; i < count; i++) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(100.0 / count);
            grid.getColumnConstraints().add(column);
        }
        return grid;
    }

    /** A name on the left and its figure on the right. */
    public static HBox figure(String name, ObservableValue<String> value) {
        return new HBox(label(name, "muted"), new Spacer(), rigid(label(value)));
    }

    /** Shows a node, and gives it room, only while a condition holds. */
    public static <T extends Node> T shownIf(ObservableValue<Boolean> condition, T node) {
        // Bound, these would ask for a layout at each new reading, even if it leaves the condition as it was.
        follow(condition, node, holds -> {
            node.setVisible(holds);
            node.setManaged(node.isVisible());
        });
        return node;
    }

    /** Keeps a style class on a node only while a condition holds. */
    public static <T extends Node> T styledIf(ObservableValue<Boolean> condition, String styleClass, T node) {
        follow(condition, node, holds -> {
            node.getStyleClass().remove(styleClass);
            if (holds) {
                node.getStyleClass().add(styleClass);
            }
        });
        return node;
    }

    /** The node keeps the subscription, since a binding that nothing refers to is collected and falls silent. */
    private static void follow(ObservableValue<Boolean> condition, Node node, Consumer<Boolean> action) {
        node.getProperties().put(action, condition.orElse(false).subscribe(action));
    }

    /** A dot in the colour of a process's state. */
    public static Region light(ObservableValue<Phase> phase) {
        Region light = new Region();
        var unused = phase.subscribe(now -> light.getStyleClass().setAll("light", Format.word(now)));
        return light;
    }

    /** Read-only text that can be selected, such as a stack trace; hidden while there is none. */
    public static TextArea details(ObservableValue<String> text) {
        TextArea area = styled(new TextArea(), "details");
        area.setEditable(false);
        area.setWrapText(true);
        area.textProperty().bind(text.map(all -> Format.clip(all, 20_000)));
        return shownIf(area.textProperty().isNotEmpty(), area);
    }

    /** Says what will appear in an empty list. */
    public static Label placeholder(ObservableValue<String> text) {
        return wrapped(label(text, "muted", "empty-note"));
    }
}
