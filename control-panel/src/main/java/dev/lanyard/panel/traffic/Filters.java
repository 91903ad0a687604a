package dev.lanyard.panel.traffic;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
    private static final Pattern ID = Pattern.compile("-?\\d{1,9}");
    private static final Pattern NAME = Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");
    private static final Pattern WORD = Pattern.compile("!?(" + ID + "|" + NAME + ")");

    final StringProperty player = new SimpleStringProperty("");

    /** Such as {@code 3 Board} for only those, or {@code !6} for all but that one. */
    final StringProperty ids = new SimpleStringProperty("");

    final ObjectProperty<Direction> direction = new SimpleObjectProperty<>(Direction.BOTH);
    final BooleanProperty problemsOnly = new SimpleBooleanProperty();
    final ObservableValue<Boolean> idsInvalid = ids.map(typed -> !words().allMatch(WORD.asMatchPredicate()));
    final ObservableValue<TrafficFilter> current =
            Bindings.createObjectBinding(this::read, player, ids, direction, problemsOnly);

    /** Whether a message passes, its player aside. */
    boolean admitsKind(Exchange message) {
        return current.getValue().admits(message.incoming(), message.id(), message.type(), message.ok());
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
        return new TrafficFilter(
                player.get().strip(),
                kinds(words().toList()),
                kinds(words().filter(word -> word.startsWith("!"))
                        .map(word -> word.substring(1))
                        .toList()),
                direction.get() != Direction.SENT,
                direction.get() != Direction.RECEIVED,
                problemsOnly.get());
    }

    private static TrafficFilter.Kinds kinds(List<String> words) {
        return new TrafficFilter.Kinds(
                words.stream()
                        .filter(ID.asMatchPredicate())
                        .map(Integer::valueOf)
                        .collect(Collectors.toSet()),
                words.stream()
                        .filter(NAME.asMatchPredicate())
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()));
    }

    private Stream<String> words() {
        return SEPARATOR.splitAsStream(ids.get()).filter(word -> !word.isEmpty());
    }
}
