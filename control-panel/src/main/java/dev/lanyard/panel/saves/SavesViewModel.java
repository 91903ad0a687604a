package dev.lanyard.panel.saves;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Reply;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.Reading;
import dev.lanyard.panel.model.ServerModel;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The saves that match a search. A search makes the game commit, so it is run only when someone asks. */
public final class SavesViewModel extends PageViewModel {
    final StringProperty search = new SimpleStringProperty("");
    final ObjectProperty<List<Detail.FoundSave>> rows = new SimpleObjectProperty<>(List.of());
    final StringProperty empty = new SimpleStringProperty("");
    final StringProperty summary = new SimpleStringProperty("");
    final OpenSaveViewModel open;
    final BackupsViewModel backups;

    private final ServerModel serverModel;
    private boolean searching;
    private boolean stale;

    public SavesViewModel(ServerModel serverModel, Desktop desktop, Background background) {
        this.serverModel = serverModel;
        open = new OpenSaveViewModel(serverModel, desktop, background, this::refresh);
        backups = new BackupsViewModel(serverModel, desktop);
        search.addListener((observed, before, now) -> find());
        refreshOn(
                serverModel.reading().map(Reading::whyGameIsSilent),
                serverModel.reading().map(reading -> reading.now().debugging().heldBefore() != null));
    }

    @Override
    protected void refresh() {
        find();
        open.refresh();
        backups.refresh();
    }

    /** One search runs at a time, so that typing fast asks only for what was typed last. */
    private void find() {
        String silence = serverModel.reading().get().whyGameIsSilent();
        stale = searching;
        if (!silence.isEmpty()) {
            show(List.of(), silence, "");
        } else if (!searching) {
            searching = true;
            serverModel.ask(new Command.FindSaves(search.get()), this::found);
        }
    }

    private void found(Reply reply) {
        searching = false;
        if (stale) {
            find();
        } else if (reply.detail() instanceof Detail.FoundSaves found) {
            String count = Format.count(found.saves().size(), "save");
            show(
                    found.saves(),
                    search.get().isBlank()
                            ? "Nothing has been saved yet."
                            : "No save has that in its name or its data.",
                    found.more() ? "The first " + count : count);
        } else {
            show(List.of(), reply.text(), "");
        }
    }

    private void show(List<Detail.FoundSave> saves, String ifEmpty, String count) {
        rows.set(saves);
        empty.set(ifEmpty);
        summary.set(count);
    }
}
