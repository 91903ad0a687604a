package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import dev.lanyard.accounts.Refused;
import dev.lanyard.codec.state.Written;
import dev.lanyard.game.Seat.Figure;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.game.world.StateRoots;
import dev.lanyard.game.world.World;
import dev.lanyard.store.Save;
import dev.lanyard.store.Store;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves saved data between the world and the store. The main loop only turns it into text; it never waits for the disk. */
@SuppressWarnings("FutureReturnValueIgnored") // Scheduled work reports its own failures.
final class Saver {
    private static final Logger LOG = LoggerFactory.getLogger(Saver.class);

    /** The periodic save does this many players at a time, so that it never holds up a tick. */
    private static final int PLAYERS_PER_STEP = 20;

    private static final long STEP_MILLIS = 5;

    private final Stage stage;
    private final Store store;
    private final Seats seats;
    private final Inputs inputs;
    private final SaveWriter writer;
    private final StateAlerts alerts;

    /** Null in a game that saves nothing. */
    private volatile @Nullable SavedClass savedClass;

    /** While a reload checks the stored saves, those that it may have missed. */
    private @Nullable Map<Figure, Save> recent;

    Saver(Stage stage, Store store, Seats seats, Inputs inputs, SaveWriter writer, StateAlerts alerts, Rules rules) {
        this.stage = stage;
        this.store = store;
        this.seats = seats;
        this.inputs = inputs;
        this.writer = writer;
        this.alerts = alerts;
        savedClass = SavedClass.of(rules);
    }

    /** On the store's thread: a player's characters. A newcomer gets one under their own name. */
    List<Figure> load(String player) {
        List<Figure> characters = new ArrayList<>();
        for (Save save : savedClass == null ? List.<Save>of() : store.saves.load(player)) {
            Figure character = new Figure(save, true);
            dataOf(character);
            characters.add(character);
        }
        if (characters.isEmpty()) {
            characters.add(newCharacter(player, player.strip()));
        }
        return characters;
    }

    /** A character's data in today's class, or null in a game that saves nothing; throws {@link Refused} if it does not fit. */
    @Nullable
    Object dataOf(Figure character) {
        SavedClass today = savedClass;
        if (today != null && !character.stored && !today.shape().equals(character.save.shape())) {
            // It was made just before a reload, and has never been played.
            character.save = today.create(character.save.player(), character.name);
        }
        try {
            return today == null ? null : today.read(character.save).whole().value();
        } catch (IllegalArgumentException e) {
            String player = character.save.player();
            LOG.atError()
                    .addKeyValue("player", player)
                    .log("The save of {} cannot be read, and is left as it is. {}", player, e.getMessage());
            throw new Refused("Your saved data cannot be read. It is kept as it is; the server's log says why.");
        }
    }

    Figure newCharacter(String player, String name) {
        SavedClass today = savedClass;
        return new Figure(today == null ? new Save(player, name, "", null) : today.create(player, name), false);
    }

    /** Stores a new character, changed or not. */
    void create(Figure character) {
        store(Map.of(character, character.save));
    }

    /**
     * Saves these players' data together, where it has changed.
     *
     * @throws IllegalArgumentException if some of it is past the limits of state, in which case none is saved
     */
    void save(Map<Long, Object> data) {
        World world = stage.world();
        Map<Figure, Save> changed = new LinkedHashMap<>();
        List<Written.Root> departing = new ArrayList<>();
        data.forEach((session, value) -> {
            Figure character = requireNonNull(requireNonNull(seats.get(session)).chosen);
            String player = character.save.player();
            Save save = requireNonNull(savedClass).write(player, character.name, value, alerts::note);
            if (!save.equals(character.save)) {
                changed.put(character, save);
            }
            if (world.game().player(session).isEmpty()) {
                departing.add(StateRoots.ofSave(player, value));
            }
        });
        if (!changed.isEmpty()) {
            store(changed);
        }
        alerts.survey(world, departing);
    }

    private void store(Map<Figure, Save> saves) {
        saves.forEach((character, save) -> {
            character.save = save;
            character.stored = true;
        });
        if (recent != null) {
            recent.putAll(saves);
        }
        writer.add(List.copyOf(saves.values()));
    }

    /** Saves everyone whose data has changed, at once. */
    void saveAll() {
        seats.all().forEach(seat -> stage.world().save(seat.session));
    }

    /** Starts or stops keeping {@link #recent}. */
    void keepRecent(boolean keep) {
        recent = keep ? new LinkedHashMap<>() : null;
    }

    Collection<Save> recent() {
        return requireNonNull(recent).values();
    }

    /** Goes on with a reloaded class. Characters that are not being played move to its shape, as their rows will. */
    void use(SavedClass next) {
        savedClass = next;
        for (Seat seat : seats.all()) {
            for (Figure character : seat.characters) {
                if (character != seat.chosen
                        && character.stored
                        && !next.shape().equals(character.save.shape())) {
                    try {
                        character.save = next.reshape(
                                character.save, next.read(character.save).whole());
                    } catch (IllegalArgumentException e) {
                        LOG.warn("{} cannot be played as it is. {}", character.name, e.getMessage());
                    }
                }
            }
        }
    }

    /** Starts saving everyone whose data has changed, at this interval. */
    void saveEvery(Duration interval) {
        if (stage.rules().savedType() != null) {
            later(interval.toMillis(), world -> step(new ArrayDeque<>(seats.all()), interval, world));
        }
    }

    private void step(Deque<Seat> left, Duration interval, World world) {
        for (int done = 0; done < PLAYERS_PER_STEP && !left.isEmpty(); done++) {
            world.save(left.remove().session);
        }
        if (left.isEmpty()) {
            saveEvery(interval);
        } else {
            later(STEP_MILLIS, later -> step(left, interval, later));
        }
    }

    private void later(long millis, Consumer<World> action) {
        store.thread.schedule(() -> inputs.add(new Input.Errand(action)), millis, TimeUnit.MILLISECONDS);
    }
}
