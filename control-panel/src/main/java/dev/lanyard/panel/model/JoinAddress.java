package dev.lanyard.panel.model;

import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The address that players are told: the server's likeliest one, until the host picks another. */
public final class JoinAddress {
    private final StringProperty picked = new SimpleStringProperty("");
    private final ObservableValue<List<String>> all;
    private final StringBinding current;
    private final Desktop desktop;

    private final StringBinding webClient;

    public JoinAddress(ServerModel serverModel, Desktop desktop, ObservableValue<Boolean> hasWebClient) {
        this.desktop = desktop;
        all = serverModel.reading().map(reading -> reading.now().addresses());
        current = Bindings.createStringBinding(
                () -> all.getValue().contains(picked.get())
                        ? picked.get()
                        : all.getValue().stream().findFirst().orElse(""),
                all,
                picked);
        webClient = Bindings.createStringBinding(
                () -> hasWebClient.getValue() && !current.get().isEmpty() ? "http://" + current.get() + "/" : "",
                hasWebClient,
                current);
    }

    /** Empty while the server is not listening. */
    public StringBinding current() {
        return current;
    }

    /** The URL of the game's browser client; empty if it has none, or the server is not listening. */
    public StringBinding webClient() {
        return webClient;
    }

    public void playInBrowser() {
        desktop.browse(webClient.get());
    }

    public ObservableValue<List<String>> all() {
        return all;
    }

    public void pick(String address) {
        picked.set(address);
    }

    public void copy() {
        if (!current.get().isEmpty()) {
            desktop.copy(current.get());
            desktop.done("Copied " + current.get() + ".");
        }
    }
}
