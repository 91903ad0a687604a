package dev.lanyard.panel.saves;

import dev.lanyard.admin.Backup;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.ServerModel;
import java.util.Comparator;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The backups of the saves, newest first. They can be listed and restored while no game runs. */
final class BackupsViewModel {
    final ObjectProperty<List<Backup>> rows = new SimpleObjectProperty<>(List.of());
    final StringProperty empty = new SimpleStringProperty("");

    private final ServerModel serverModel;
    private final Desktop desktop;

    BackupsViewModel(ServerModel serverModel, Desktop desktop) {
        this.serverModel = serverModel;
        this.desktop = desktop;
    }

    void refresh() {
        serverModel.ask(new Command.ListBackups(), reply -> {
            List<Backup> all = reply.detail() instanceof Detail.Backups found ? found.backups() : List.of();
            rows.set(all.stream()
                    .sorted(Comparator.comparingLong(Backup::time).reversed())
                    .toList());
            empty.set(
                    reply.ok()
                            ? "A backup is made at each start that finds saves, and before the first edit."
                            : reply.text());
        });
    }

    void restore(Backup backup) {
        desktop.confirm(
                "Restore the backup of " + Format.dayAndTime(backup.time()) + "?",
                "Every save goes back to then, and a running game restarts, which ends the match. The present saves are backed up first.",
                "Restore",
                () -> {
                    desktop.done("Restoring…");
                    serverModel.run(new Command.Restore(backup.name()), done -> {
                        desktop.done(done);
                        refresh();
                    });
                });
    }
}
