package dev.lanyard.panel.saves;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.ServerModel;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The save that is selected: its tree, and its text while it is edited. Nothing but Cancel or Save ends an edit. */
final class OpenSaveViewModel {
    /** A text area takes seconds to lay out more. */
    private static final int MAX_EDITED = 200_000;

    private static final String SELECT = "Select a save to read it.";

    final JsonViewModel tree;
    final ObjectProperty<Optional<Detail.SaveText>> save = new SimpleObjectProperty<>(Optional.empty());
    final ObservableValue<String> title =
            save.map(now -> now.map(Detail.SaveText::name).orElse(""));
    final StringProperty empty = new SimpleStringProperty(SELECT);
    final BooleanProperty editing = new SimpleBooleanProperty();
    final BooleanProperty busy = new SimpleBooleanProperty();
    final StringProperty text = new SimpleStringProperty("");

    /** Why the last edit or deletion was refused; empty if it was not. */
    final StringProperty refusal = new SimpleStringProperty("");

    private final ServerModel serverModel;
    private final Desktop desktop;
    private final Runnable onChange;
    private String selected = "";

    OpenSaveViewModel(ServerModel serverModel, Desktop desktop, Background background, Runnable onChange) {
        this.serverModel = serverModel;
        this.desktop = desktop;
        this.onChange = onChange;
        tree = new JsonViewModel(background, 2);
    }

    /** The name is empty for none. */
    void select(String name) {
        if (!name.equals(selected)) {
            selected = name;
            if (!editing.get()) {
                refusal.set("");
                show(Optional.empty(), name.isEmpty() ? SELECT : "Reading…");
                refresh();
            }
        }
    }

    void refresh() {
        if (selected.isEmpty() && !editing.get()) {
            show(Optional.empty(), SELECT);
        } else if (!editing.get()) {
            read(() -> {});
        }
    }

    /** Reads it once more, so that the edit begins with what is there now. */
    void edit() {
        read(() -> save.get().ifPresent(now -> {
            if (now.json().length() > MAX_EDITED) {
                refusal.set("This save is too large to edit here. Use lanyard ctl save-show and save-edit.");
            } else {
                refusal.set("");
                text.set(now.json());
                editing.set(true);
            }
        }));
    }

    void cancel() {
        editing.set(false);
        refusal.set("");
        refresh();
    }

    void apply() {
        save.get()
                .filter(now -> editing.get() && !busy.get())
                .ifPresent(now -> change(new Command.EditSave(now.name(), text.get(), now.version()), "Overwrite"));
    }

    void delete() {
        save.get()
                .ifPresent(now -> desktop.confirm(
                        "Delete " + now.name() + "?",
                        (now.name().startsWith("Rooms/")
                                        ? "The room closes for good."
                                        : "It begins again from nothing.")
                                + " The saves are backed up before this game process's first edit or deletion.",
                        "Delete",
                        () -> change(new Command.DeleteSave(now.name(), now.version()), "Delete")));
    }

    private void change(Command command, String verb) {
        busy.set(true);
        serverModel.ask(command, reply -> {
            busy.set(false);
            refusal.set(reply.ok() ? "" : reply.text());
            if (reply.ok()) {
                editing.set(false);
                desktop.done(reply.text());
                onChange.run();
            }
            reply.obstacle()
                    .ifPresent(problem -> desktop.confirm(
                            verb + " anyway?",
                            problem.cause(),
                            verb + " anyway",
                            () -> change(new Command.Anyway(command), verb)));
        });
    }

    private void read(Runnable then) {
        String name = selected;
        serverModel.ask(new Command.ReadSave(name), reply -> {
            if (name.equals(selected) && !editing.get()) {
                show(
                        reply.detail() instanceof Detail.SaveText found ? Optional.of(found) : Optional.empty(),
                        reply.text());
                then.run();
            }
        });
    }

    private void show(Optional<Detail.SaveText> found, String ifEmpty) {
        save.set(found);
        empty.set(ifEmpty);
        tree.show(found.map(Detail.SaveText::json).orElse(""));
    }
}
