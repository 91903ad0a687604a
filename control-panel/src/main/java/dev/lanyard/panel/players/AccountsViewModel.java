package dev.lanyard.panel.players;

import dev.lanyard.admin.Ban;
import dev.lanyard.admin.Command;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.ServerModel;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Bans and password resets. Each starts from the selected player, and takes any other name or address as well. */
final class AccountsViewModel {
    final ObjectProperty<List<Ban>> bans = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Optional<Ban>> selectedBan = new SimpleObjectProperty<>(Optional.empty());

    private final ServerModel serverModel;
    private final Desktop desktop;
    private final ObservableValue<Optional<PlayerRow>> player;

    AccountsViewModel(ServerModel serverModel, Desktop desktop, ObservableValue<Optional<PlayerRow>> player) {
        this.serverModel = serverModel;
        this.desktop = desktop;
        this.player = player;
    }

    void banName() {
        desktop.ask("Which name should be banned?", selectedName(), "Next", name -> ban(name, false));
    }

    void banAddress() {
        String selected = player.getValue().map(PlayerRow::host).orElse("");
        desktop.ask(
                "Which address should be banned? Everyone who plays from it is disconnected.",
                selected,
                "Next",
                address -> ban(address, true));
    }

    private void ban(String target, boolean address) {
        desktop.ask(
                "Ban " + target + "? They will see this reason.",
                "No reason given.",
                "Ban",
                reason -> serverModel.run(new Command.AddBan(target, address, reason)));
    }

    void liftBan() {
        selectedBan.get().ifPresent(ban -> serverModel.run(new Command.RemoveBan(ban.target())));
    }

    void resetPassword() {
        desktop.ask(
                "Whose password should be reset? The old one stops working.",
                selectedName(),
                "Reset",
                name -> serverModel.run(
                        new Command.ResetPassword(name),
                        reply -> desktop.confirm(
                                reply,
                                "Give it to them now: it is not shown again.",
                                "Copy",
                                () -> desktop.copy(reply.substring(reply.lastIndexOf(' ') + 1)))));
    }

    private String selectedName() {
        return player.getValue().map(row -> row.status().name()).orElse("");
    }
}
