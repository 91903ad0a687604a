package dev.lanyard.panel.model;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.ProcessStatus;
import dev.lanyard.admin.Role;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The requests and admin commands of the code that is running. */
public final class GameOffer {
    private final ReadOnlyObjectWrapper<Detail.Offer> offer =
            new ReadOnlyObjectWrapper<>(new Detail.Offer(List.of(), List.of()));
    private final ServerModel serverModel;
    private @Nullable Code described;

    /** Only a restart or a reload changes what a game offers. */
    private record Code(long pid, int reloads) {}

    public GameOffer(ServerModel serverModel) {
        this.serverModel = serverModel;
    }

    public ObservableValue<Detail.Offer> current() {
        return offer.getReadOnlyProperty();
    }

    /** Asks the game, unless this code has been asked already. */
    public void refresh() {
        Reading reading = serverModel.reading().get();
        Code code = new Code(
                reading.process(Role.GAME).map(ProcessStatus::pid).orElse(0L),
                reading.now().debugging().reloads());
        if (!code.equals(described) && reading.whyGameIsSilent().isEmpty()) {
            described = code;
            serverModel.ask(new Command.Describe(), reply -> {
                if (reply.detail() instanceof Detail.Offer answer) {
                    offer.set(answer);
                } else {
                    described = null;
                }
            });
        }
    }
}
