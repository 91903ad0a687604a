package dev.lanyard.panel.map;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** One room's things, with where each was in the last few seconds of game time. */
public final class MapViewModel {
    public static final long TRAIL_MILLIS = 2000;

    /**
     * All that is drawn.
     *
     * @param trails by identity, oldest first, ending where the thing is now
     * @param groups in the order in which they were first seen, so that each keeps its colour
     */
    record Picture(
            List<Placed> things, Map<String, List<Placed>> trails, List<String> groups, Extent extent, boolean yDown) {
        static final Picture EMPTY = new Picture(List.of(), Map.of(), List.of(), Extent.NOTHING, false);
    }

    final ObjectProperty<List<String>> rooms = new SimpleObjectProperty<>(List.of());
    final StringProperty room = new SimpleStringProperty("");
    final ObjectProperty<Picture> picture = new SimpleObjectProperty<>(Picture.EMPTY);

    /** The thing that the tree's selection is, or is in. */
    final ObservableValue<Optional<Placed>> selected;

    private final Consumer<List<String>> select;
    private final NavigableMap<Long, Survey> recent = new TreeMap<>();
    private final Set<String> groups = new LinkedHashSet<>();

    /** It only grows, or the map would jump whenever the outermost thing moves. */
    private Extent extent = Extent.NOTHING;

    private boolean fractions;
    private boolean flipped;
    private boolean following;

    /**
     * Makes an empty map.
     *
     * @param selection the path that is selected in the tree
     * @param select selects one there
     */
    public MapViewModel(ObservableValue<List<String>> selection, Consumer<List<String>> select) {
        this.select = select;
        selected = Bindings.createObjectBinding(() -> holding(selection.getValue()), selection, picture);
        room.addListener((observed, before, now) -> {
            fractions = false;
            fit();
        });
        selection.addListener((observed, before, path) -> {
            if (path.size() > 1 && path.get(0).equals("Rooms") && rooms.get().contains(path.get(1))) {
                room.set(path.get(1));
            }
        });
    }

    /** Shows a moment. What was shown in the seconds before it becomes its trails. */
    public void show(Survey survey) {
        if (!following) {
            recent.clear();
        }
        following = true;
        recent.keySet().removeIf(time -> time > survey.gameMillis() || time < survey.gameMillis() - TRAIL_MILLIS);
        recent.put(survey.gameMillis(), survey);
        rooms.set(List.copyOf(survey.rooms().keySet()));
        if (!survey.rooms().containsKey(room.get())) {
            room.set(rooms.get().stream().findFirst().orElse(""));
        }
        draw();
    }

    /** Adds a moment that came shortly before the one that is shown. */
    public void extendTrails(Survey earlier) {
        if (!recent.isEmpty() && earlier.gameMillis() < recent.lastKey()) {
            recent.put(earlier.gameMillis(), earlier);
            draw();
        }
    }

    /** For when the next moment does not follow from the last. */
    public void forgetTrails() {
        following = false;
    }

    public boolean isEmpty() {
        return rooms.get().isEmpty();
    }

    void choose(Placed thing) {
        select.accept(thing.path());
    }

    void flip() {
        flipped = !flipped;
        draw();
    }

    void fit() {
        extent = Extent.NOTHING;
        draw();
    }

    private void draw() {
        List<Placed> things =
                recent.isEmpty() ? List.of() : in(recent.lastEntry().getValue());
        Map<String, List<Placed>> trails = new HashMap<>();
        things.forEach(thing -> trails.put(thing.identity(), new ArrayList<>()));
        for (Survey survey : recent.values()) {
            for (Placed then : in(survey)) {
                List<Placed> trail = trails.get(then.identity());
                if (trail != null) {
                    trail.add(then);
                }
            }
        }
        things.forEach(thing -> groups.add(thing.group()));
        extent = extent.including(things);
        // Whole numbers are tiles or pixels, which count from the top.
        fractions |= things.stream().anyMatch(thing -> thing.x() % 1 != 0 || thing.y() % 1 != 0);
        picture.set(new Picture(things, trails, List.copyOf(groups), extent, fractions == flipped));
    }

    private List<Placed> in(Survey survey) {
        return survey.rooms().getOrDefault(room.get(), List.of());
    }

    private Optional<Placed> holding(List<String> path) {
        return picture.get().things().stream()
                .filter(thing -> path.size() >= thing.path().size()
                        && path.subList(0, thing.path().size()).equals(thing.path()))
                .max(Comparator.comparingInt(thing -> thing.path().size()));
    }
}
