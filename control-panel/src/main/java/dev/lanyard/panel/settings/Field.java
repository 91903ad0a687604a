package dev.lanyard.panel.settings;

import dev.lanyard.settings.Setting;
import dev.lanyard.settings.Settings;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** One setting as it is being edited. */
final class Field {
    final Setting<?> setting;
    final StringProperty text;
    final StringProperty saved;

    /** Why the text is not a value of this setting; empty if it is. */
    final ObservableValue<String> error;

    /** What the command line has set it to, which wins over the file. */
    final Optional<String> override;

    Field(Setting<?> setting, Settings overrides) {
        this.setting = setting;
        text = new SimpleStringProperty(String.valueOf(setting.defaultValue()));
        saved = new SimpleStringProperty(text.get());
        error = text.map(
                typed -> setting.parser().apply(typed).isPresent() ? "" : "Must be " + setting.expected() + ".");
        override = Optional.ofNullable(overrides.values().get(setting.key()));
    }

    boolean changed() {
        return !value().equals(saved.get());
    }

    /** The text as the file would have it, or as typed if it is wrong. */
    String value() {
        return setting.parser().apply(text.get()).map(Object::toString).orElse(text.get());
    }

    /** Takes the file's value, without losing an edit that has not been saved. */
    void load(Settings file) {
        boolean edited = changed();
        saved.set(String.valueOf((Object) file.get(setting)));
        if (!edited) {
            revert();
        }
    }

    void revert() {
        text.set(saved.get());
    }
}
