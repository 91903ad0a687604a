package dev.lanyard.panel.traffic;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Reply;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.GameOffer;
import dev.lanyard.panel.model.ServerModel;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** A request that is being written, and the test player who will send it. */
final class SenderViewModel {
    final ObservableValue<List<Detail.Form>> forms;
    final ObjectProperty<Optional<Detail.Form>> form = new SimpleObjectProperty<>(Optional.empty());
    final StringProperty player = new SimpleStringProperty("tester");
    final StringProperty json = new SimpleStringProperty("");
    final ObjectProperty<Reply> outcome = new SimpleObjectProperty<>(Reply.done(""));
    final ObservableValue<Boolean> cannotSend = Bindings.createBooleanBinding(
            () -> form.get().isEmpty() || player.get().isBlank(), form, player);

    private final ServerModel serverModel;
    private final Background background;
    private final BiConsumer<String, Runnable> sending;

    /**
     * Makes an empty form.
     *
     * @param sending gets the test player's name before each request, and sends it by running the action
     */
    SenderViewModel(
            ServerModel serverModel, GameOffer offer, Background background, BiConsumer<String, Runnable> sending) {
        this.serverModel = serverModel;
        this.background = background;
        this.sending = sending;
        forms = offer.current().map(Detail.Offer::messages);
    }

    static String title(Detail.Form form) {
        return (form.id() + " " + form.type()).strip();
    }

    void choose(Detail.Form chosen) {
        background.run(
                () -> JsonViewModel.parse(chosen.json()).toPrettyString(),
                text -> {
                    form.set(Optional.of(chosen));
                    json.set(text);
                    outcome.set(Reply.done(""));
                },
                cause -> outcome.set(Reply.refused(cause)));
    }

    void edit(Exchange request) {
        // A body that is not shown is a string that says why; the blank form is of more use.
        choose(
                request.json().startsWith("{")
                        ? new Detail.Form(request.id(), request.type(), request.json())
                        : forms.getValue().stream()
                                .filter(blank -> blank.id() == request.id())
                                .findFirst()
                                .orElse(new Detail.Form(request.id(), request.type(), "{}")));
    }

    void send() {
        if (!cannotSend.getValue()) {
            String name = player.get().strip();
            Command request = new Command.SendAs(name, form.get().orElseThrow().id(), json.get());
            sending.accept(name, () -> serverModel.ask(request, outcome::set));
        }
    }

    void dismiss() {
        serverModel.ask(new Command.Dismiss(player.get().strip()), outcome::set);
    }
}
