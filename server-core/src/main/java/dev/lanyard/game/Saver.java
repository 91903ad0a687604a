package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import dev.lanyard.accounts.Refused;
import dev.lanyard.game.Seat.Figure;
import dev.lanyard.game.rules.Instances;
import dev.lanyard.game.world.World;
import dev.lanyard.store.Save;
import dev.lanyard.store.Store;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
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

    Saver(Stage stage, Store store, Seats seats, Inputs inputs, SaveWriter writer) {
        this.stage = stage;
        this.store = store;
        this.seats = seats;
        this.inputs = inputs;
        this.writer = writer;
    }

    /** On the store's thread: a player's characters. A newcomer gets one under their own name. */
    List<Figure> load(String player) {
        List<Figure> characters = new ArrayList<>();
        for (Save save : stage.rules().savedType() == null ? List.<Save>of() : store.saves.load(player)) {
            Figure character = new Figure(save.character(), save.data(), true);
            dataOf(player, character);
            characters.add(character);
        }
        if (characters.isEmpty()) {
            characters.add(newCharacter(player.strip()));
        }
        return characters;
    }

    /** A character's data in today's class, or null in a game that saves nothing; throws {@link Refused} if it does not fit. */
    @Nullable
    Object dataOf(String player, Figure character) {
        World world = stage.world();
        Class<?> type = world.rules().savedType();
        try {
            return type == null ? null : world.states().readSave(character.json, type);
        } catch (IllegalArgumentException e) {
            LOG.atError()
                    .addKeyValue("player", player)
                    .log("The save of {} cannot be read, and is left as it is. {}", player, e.getMessage());
            throw new Refused("Your saved data cannot be read. It is kept as it is; the server's log says why.");
        }
    }

    Figure newCharacter(String name) {
        World world = stage.world();
        Class<?> type = world.rules().savedType();
        return new Figure(name, type == null ? "" : world.states().writeSave(Instances.create(type)), false);
    }

    /** Stores a new character, changed or not. */
    void create(Seat seat, Figure character) {
        character.stored = true;
        writer.add(List.of(new Save(seat.ticket.name(), character.name, character.json)));
    }

    /**
     * Saves these players' data together, where it has changed.
     *
     * @throws IllegalArgumentException if some of it is not plain data, in which case none is saved
     */
    void save(Map<Long, Object> data) {
        Map<Figure, Save> changed = new LinkedHashMap<>();
        data.forEach((session, value) -> {
            Seat seat = requireNonNull(seats.get(session));
            Figure character = requireNonNull(seat.chosen);
            String json = stage.world().states().writeSave(value);
            if (!json.equals(character.json)) {
                changed.put(character, new Save(seat.ticket.name(), character.name, json));
            }
        });
        if (!changed.isEmpty()) {
            changed.forEach((character, save) -> {
                character.json = save.data();
                character.stored = true;
            });
            writer.add(List.copyOf(changed.values()));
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
