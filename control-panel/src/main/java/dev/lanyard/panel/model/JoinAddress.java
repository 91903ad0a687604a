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

    public JoinAddress(Session session, Desktop desktop) {
        this.desktop = desktop;
        all = session.reading().map(reading -> reading.now().addresses());
        current = Bindings.createStringBinding(
                () -> all.getValue().contains(picked.get())
                        ? picked.get()
                        : all.getValue().stream().findFirst().orElse(""),
                all,
                picked);
    }

    /** Empty while the server is not listening. */
    public StringBinding current() {
        return current;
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
