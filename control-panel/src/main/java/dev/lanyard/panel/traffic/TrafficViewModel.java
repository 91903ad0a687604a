package dev.lanyard.panel.traffic;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.GameOffer;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.ServerModel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The newest messages that pass the filters. It watches only while it is shown and follows. */
public final class TrafficViewModel extends PageViewModel {
    static final int MAX_ROWS = 5000;
    private static final long MAX_CHARS = 8_000_000;

    /** How many answers the note about sampling outlasts its cause, so that it can be read. */
    private static final int SAMPLING_NOTE_ANSWERS = 8;

    final Filters filters = new Filters();
    final BooleanProperty following = new SimpleBooleanProperty(true);
    final ObjectProperty<List<Captured>> rows = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Optional<Exchange>> selected = new SimpleObjectProperty<>(Optional.empty());
    final StringProperty summary = new SimpleStringProperty("");
    final StringProperty sampling = new SimpleStringProperty("");
    final JsonViewModel body;
    final SenderViewModel sender;

    private final ServerModel serverModel;
    private final GameOffer offer;
    private final Deque<Captured> kept = new ArrayDeque<>();
    private long keptChars;
    private long count;
    private int samplingNoteLeft;
    private boolean asking;

    private String trouble = "";

    public TrafficViewModel(ServerModel serverModel, GameOffer offer, Background background) {
        this.serverModel = serverModel;
        this.offer = offer;
        body = new JsonViewModel(background, 2);
        sender = new SenderViewModel(serverModel, offer, background, this::watchTestPlayer);
        selected.addListener(
                (observed, before, now) -> body.show(now.map(Exchange::json).orElse("")));
        filters.current.addListener((observed, before, now) -> list());
        following.addListener((observed, before, now) -> list());
        refreshOn(serverModel.beats(), filters.current, following);
    }

    /** Follows everything from and to one player. */
    public void showOnly(String player) {
        filters.showOnly(player);
        following.set(true);
    }

    @Override
    protected void refresh() {
        offer.refresh();
        String silence = serverModel.reading().get().whyGameIsSilent();
        if (!silence.isEmpty()) {
            trouble = silence;
            summarise();
        } else if (following.get() && !asking) {
            watch(() -> {});
        }
    }

    void clear() {
        kept.clear();
        keptChars = 0;
        list();
        following.set(true);
    }

    void hideSelectedId() {
        selected.get().ifPresent(message -> filters.hide(message.id()));
    }

    void editSelected() {
        selected.get().filter(Exchange::incoming).ifPresent(sender::edit);
    }

    /** Among everyone's messages, the answer to a test player would be gone before it could be read. */
    private void watchTestPlayer(String name, Runnable send) {
        if (filters.player.get().isBlank()) {
            filters.player.set(name);
        }
        following.set(true);
        // The source forgets what it has kept when its filter changes, so it has to hear of that first.
        watch(send);
    }

    private void watch(Runnable then) {
        TrafficFilter filter = filters.current.getValue();
        asking = true;
        serverModel.ask(new Command.Watch(filter), reply -> {
            asking = false;
            trouble = reply.ok() ? "" : reply.text();
            if (reply.detail() instanceof Detail.Exchanges batch) {
                batch.exchanges().forEach(message -> keep(new Captured(count++, message, filter.player())));
                noteSampling(batch);
            }
            if (following.get()) {
                list();
            }
            then.run();
        });
    }

    private void keep(Captured next) {
        kept.addLast(next);
        keptChars += next.message().json().length();
        while (kept.size() > MAX_ROWS || keptChars > MAX_CHARS) {
            keptChars -= kept.removeFirst().message().json().length();
        }
    }

    private void noteSampling(Detail.Exchanges batch) {
        if (batch.skipped() > 0) {
            samplingNoteLeft = SAMPLING_NOTE_ANSWERS;
            sampling.set("Sampling: " + Format.count(batch.exchanges().size()) + " of the last "
                    + Format.count(batch.exchanges().size() + batch.skipped())
                    + " are shown. Narrow the filters to see all.");
        } else if (samplingNoteLeft > 0 && --samplingNoteLeft == 0) {
            sampling.set("");
        }
    }

    private void list() {
        String player = filters.current.getValue().player();
        rows.set(kept.stream()
                .filter(row -> filters.admitsKind(row.message()) && row.concerns(player))
                .toList());
        summarise();
    }

    private void summarise() {
        summary.set(Format.count(rows.get().size(), "message")
                + (!following.get()
                        ? " · held, newer ones are not captured"
                        : trouble.isEmpty() ? "" : " · " + trouble));
    }
}
