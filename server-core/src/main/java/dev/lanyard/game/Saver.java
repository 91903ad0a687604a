package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import dev.lanyard.accounts.Refused;
import dev.lanyard.api.SaveFailed;
import dev.lanyard.game.Seat.Figure;
import dev.lanyard.game.meters.Faults;
import dev.lanyard.game.rules.Instances;
import dev.lanyard.game.world.World;
import dev.lanyard.store.Save;
import dev.lanyard.store.Store;
import dev.lanyard.store.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves saved data between the world and the store. The main loop only turns it into text; it never waits for the disk. */
@SuppressWarnings("FutureReturnValueIgnored") // Scheduled work reports its own failures.
final class Saver {
    private static final Logger LOG = LoggerFactory.getLogger(Saver.class);
    private static final int MAX_UNACKNOWLEDGED = 50_000;
    private static final long RETRY_MILLIS = 1000;

    /** The periodic save does this many players at a time, so that it never holds up a tick. */
    private static final int PLAYERS_PER_STEP = 20;

    private static final long STEP_MILLIS = 5;

    private final Stage stage;
    private final Store store;
    private final Seats seats;
    private final Inputs inputs;
    private final Faults faults;
    private final Queue<Input.TaskResult> unacknowledged = new LinkedBlockingQueue<>(MAX_UNACKNOWLEDGED);
    private final AtomicBoolean writeDue = new AtomicBoolean();

    // These two belong to the store's thread.
    private @Nullable String failure;
    private boolean retryDue;

    Saver(Stage stage, Store store, Seats seats, Inputs inputs, Faults faults) {
        this.stage = stage;
        this.store = store;
        this.seats = seats;
        this.inputs = inputs;
        this.faults = faults;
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
        store.saves.add(List.of(new Save(seat.ticket.name(), character.name, character.json)));
        writeSoon();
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
            store.saves.add(List.copyOf(changed.values()));
            writeSoon();
        }
    }

    /** Delivers the event when everything saved so far is on disk. */
    void acknowledge(long number, Record event) {
        if (!unacknowledged.offer(new Input.TaskResult(number, event))) {
            throw new IllegalStateException(
                    MAX_UNACKNOWLEDGED + " saves are waiting for the disk, which is the limit.");
        }
        writeSoon();
    }

    private void writeSoon() {
        if (writeDue.compareAndSet(false, true)) {
            store.thread.execute(this::write);
        }
    }

    private void write() {
        writeDue.set(false);
        // Taken first: whatever these acknowledge was added before them, so this write has it.
        List<Input.TaskResult> waiting = Stream.generate(unacknowledged::poll)
                .limit(unacknowledged.size())
                .toList();
        try {
            store.saves.write();
            if (failure != null) {
                LOG.info("Saving works again, and everything that waited has been written");
            }
            failure = null;
        } catch (StoreException e) {
            faults.threw("Saving", e);
            failure = String.valueOf(e.getMessage());
            retryLater();
        }
        SaveFailed failed = failure == null ? null : new SaveFailed(failure);
        if (!waiting.isEmpty()) {
            inputs.add(waiting.stream()
                    .<Input>map(result -> failed == null ? result : new Input.TaskResult(result.number(), failed))
                    .toList());
        }
    }

    private void retryLater() {
        if (!retryDue) {
            retryDue = true;
            store.thread.schedule(
                    () -> {
                        retryDue = false;
                        write();
                    },
                    RETRY_MILLIS,
                    TimeUnit.MILLISECONDS);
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

    /** Waits until everything is on disk, or the game has to stop; returns what went wrong, if anything. */
    Optional<String> finish(BooleanSupplier hasTime) throws InterruptedException {
        while (true) {
            Optional<String> problem = CompletableFuture.supplyAsync(
                            () -> {
                                write();
                                return Optional.ofNullable(failure);
                            },
                            store.thread)
                    .join();
            if (problem.isEmpty() || !hasTime.getAsBoolean()) {
                return problem.map(cause ->
                        "The game could not save " + store.saves.unwritten().size() + " characters: " + cause);
            }
            Thread.sleep(RETRY_MILLIS / 4);
        }
    }
}
