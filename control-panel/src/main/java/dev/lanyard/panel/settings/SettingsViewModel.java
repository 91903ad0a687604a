package dev.lanyard.panel.settings;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Phase;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.Search;
import dev.lanyard.panel.model.ServerModel;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.settings.Setting.Effect;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The settings file as a form. Saving touches only the keys that were changed here. */
public final class SettingsViewModel extends PageViewModel {
    final StringProperty search = new SimpleStringProperty("");
    final List<Field> fields;
    final ObservableValue<List<Field>> matches;
    final BooleanProperty canSave = new SimpleBooleanProperty();
    final BooleanProperty edited = new SimpleBooleanProperty();
    final StringProperty summary = new SimpleStringProperty("");

    /** Why the file could not be read or written; empty if it could. */
    final StringProperty fileError = new SimpleStringProperty("");

    final ObjectProperty<Effect> pending;

    private final ServerModel serverModel;
    private final Desktop desktop;
    private final Background background;
    private final Path file;

    public SettingsViewModel(
            ServerModel serverModel, Desktop desktop, Background background, Path file, Settings overrides) {
        this.serverModel = serverModel;
        this.desktop = desktop;
        this.background = background;
        this.file = file;
        fields = Keys.all().stream()
                .map(setting -> new Field(setting, overrides))
                .toList();
        matches = search.map(Search::new)
                .map(wanted -> fields.stream()
                        .filter(field -> wanted.finds(field.setting.key(), field.setting.meaning()))
                        .toList());
        for (Field field : fields) {
            field.text.addListener((observed, before, now) -> check());
            field.saved.addListener((observed, before, now) -> check());
        }
        pending = serverModel.pendingRestart();
        check();
    }

    /** Reads the file again, since it may have been edited elsewhere. */
    @Override
    protected void refresh() {
        background.run(() -> SettingsFile.read(file), this::load, fileError::set);
    }

    void save() {
        if (!canSave.get()) {
            return;
        }
        List<Field> changed = fields.stream().filter(Field::changed).toList();
        Settings changes =
                new Settings(changed.stream().collect(Collectors.toMap(field -> field.setting.key(), Field::value)));
        background.run(
                () -> {
                    Settings merged = SettingsFile.read(file).with(changes);
                    SettingsFile.write(file, merged);
                    return merged;
                },
                merged -> {
                    load(merged);
                    desktop.done("Saved " + Format.count(changed.size(), "setting") + ".");
                    changed.stream()
                            .filter(field -> field.override.isEmpty())
                            .forEach(field -> apply(field.setting, merged));
                },
                fileError::set);
    }

    void revert() {
        fields.forEach(Field::revert);
    }

    void restart() {
        serverModel.restartKeeping();
    }

    void openFolder() {
        desktop.open(file.resolveSibling(""));
    }

    private void apply(Setting<?> setting, Settings saved) {
        if (setting.equals(Keys.LOG_LEVEL)) {
            serverModel.run(new Command.SetLogLevel(LogText.level(saved)));
        }
        if (serverModel.status().phase() == Phase.RUNNING && setting.effect().compareTo(pending.get()) > 0) {
            pending.set(setting.effect());
        }
    }

    private void load(Settings settings) {
        fileError.set("");
        fields.forEach(field -> field.load(settings));
    }

    private void check() {
        long changed = fields.stream().filter(Field::changed).count();
        List<String> wrong = fields.stream()
                .filter(field -> !field.error.getValue().isEmpty())
                .map(field -> field.setting.key())
                .toList();
        edited.set(changed > 0);
        canSave.set(changed > 0 && wrong.isEmpty());
        if (!wrong.isEmpty()) {
            summary.set("Correct " + String.join(", ", wrong) + " before saving.");
        } else {
            summary.set(changed == 0 ? "No unsaved changes" : Format.count(changed, "unsaved change"));
        }
    }
}
