package dev.lanyard.panel.traffic;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The Traffic page's filters, as they are typed. */
final class Filters {
    enum Direction {
        BOTH,
        RECEIVED,
        SENT
    }

    private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");
    private static final Pattern ID = Pattern.compile("!?-?\\d{1,9}");

    final StringProperty player = new SimpleStringProperty("");

    /** Such as {@code 3 4} for only those, or {@code !6} for all but that one. */
    final StringProperty ids = new SimpleStringProperty("");

    final ObjectProperty<Direction> direction = new SimpleObjectProperty<>(Direction.BOTH);
    final BooleanProperty problemsOnly = new SimpleBooleanProperty();
    final ObservableValue<Boolean> idsInvalid = ids.map(typed -> !words().allMatch(ID.asMatchPredicate()));
    final ObservableValue<TrafficFilter> current =
            Bindings.createObjectBinding(this::read, player, ids, direction, problemsOnly);

    /** Whether a message passes, its player aside. */
    boolean admitsKind(Exchange message) {
        TrafficFilter filter = current.getValue();
        return (message.incoming() ? filter.incoming() : filter.outgoing())
                && (filter.ids().isEmpty() || filter.ids().contains(message.id()))
                && !filter.hiddenIds().contains(message.id())
                && !(filter.problemsOnly() && message.ok());
    }

    void hide(int id) {
        ids.set((ids.get() + " !" + id).strip());
    }

    void showOnly(String name) {
        ids.set("");
        direction.set(Direction.BOTH);
        problemsOnly.set(false);
        player.set(name);
    }

    private TrafficFilter read() {
        Set<Integer> only = new HashSet<>();
        Set<Integer> hidden = new HashSet<>();
        words().filter(ID.asMatchPredicate())
                .forEach(word -> (word.startsWith("!") ? hidden : only).add(Integer.parseInt(word.replace("!", ""))));
        return new TrafficFilter(
                player.get().strip(),
                only,
                hidden,
                direction.get() != Direction.SENT,
                direction.get() != Direction.RECEIVED,
                problemsOnly.get());
    }

    private Stream<String> words() {
        return SEPARATOR.splitAsStream(ids.get()).filter(word -> !word.isEmpty());
    }
}
