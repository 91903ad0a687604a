package dev.lanyard.panel.settings;

import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;
import static dev.lanyard.panel.widgets.Widgets.wrapped;

import atlantafx.base.controls.ToggleSwitch;
import dev.lanyard.panel.model.Format;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.PropertySheet;
import org.controlsfx.property.editor.PropertyEditor;

/** A setting's row in the sheet: its control, its meaning and when a change takes effect. */
final class FieldEditor implements PropertySheet.Item {
    private final Field field;
    private final Node row;

    FieldEditor(Field field) {
        this.field = field;
        Control control = control(field);
        control.setId(field.setting.key().replace('.', '-'));
        control.setAccessibleText(field.setting.key());
        VBox words = growing(new VBox(
                wrapped(label(field.setting.meaning(), "muted")),
                shownIf(field.error.map(error -> !error.isEmpty()), wrapped(label(field.error, "bad")))));
        words.setPrefWidth(300);
        field.override.ifPresent(value -> words.getChildren()
                .add(wrapped(label(
                        "The command line sets this" + (field.setting.secret() ? "" : " to " + value)
                                + ", and wins over the file.",
                        "caution"))));
        Label effect = label(
                switch (field.setting.effect()) {
                    case AT_ONCE -> "at once";
                    case GAME_RESTART -> "game restart";
                    case FULL_RESTART -> "full restart";
                },
                "tag",
                Format.word(field.setting.effect()));
        row = styled(row(styled(new HBox(control), "input"), words, rigid(effect)), "setting");
    }

    /** The controls are bound to the field, so the sheet has no value to pass to them. */
    PropertyEditor<Object> editor() {
        return new PropertyEditor<>() {
            @Override
            public Node getEditor() {
                return row;
            }

            @Override
            public Object getValue() {
                return field.text.get();
            }

            @Override
            public void setValue(Object value) {
                FieldEditor.this.setValue(value);
            }
        };
    }

    @Override
    public Class<?> getType() {
        return String.class;
    }

    @Override
    public String getCategory() {
        return getName().substring(0, getName().indexOf('.'));
    }

    @Override
    public String getName() {
        return field.setting.key();
    }

    @Override
    public String getDescription() {
        return "Default: " + field.setting.defaultValue();
    }

    @Override
    public Object getValue() {
        return field.text.get();
    }

    @Override
    public void setValue(Object value) {
        field.text.set(value.toString());
    }

    @Override
    public Optional<ObservableValue<?>> getObservableValue() {
        return Optional.of(field.text);
    }

    private static Control control(Field field) {
        if (field.setting.defaultValue() instanceof Boolean) {
            ToggleSwitch toggle = new ToggleSwitch();
            var unused = field.text.subscribe(text -> toggle.setSelected(Boolean.parseBoolean(text)));
            toggle.selectedProperty().addListener((observed, before, now) -> field.text.set(now.toString()));
            return toggle;
        }
        if (!field.setting.choices().isEmpty()) {
            ComboBox<String> choice = new ComboBox<>(FXCollections.observableArrayList(field.setting.choices()));
            choice.setMaxWidth(Double.MAX_VALUE);
            choice.valueProperty().bindBidirectional(field.text);
            return growing(choice);
        }
        TextField text = field.setting.secret() ? new PasswordField() : new TextField();
        text.textProperty().bindBidirectional(field.text);
        return growing(styledIf(field.error.map(error -> !error.isEmpty()), "invalid", text));
    }
}
