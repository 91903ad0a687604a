package dev.lanyard.game.saves;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.StateRoots;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.Store;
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
public final class Saver {
    private static final Logger LOG = LoggerFactory.getLogger(Saver.class);

    /** The periodic save does this many players at a time, so that it never holds up a tick. */
    private static final int PLAYERS_PER_STEP = 20;

    private static final long STEP_MILLIS = 5;

    private final CurrentWorld currentWorld;
    private final Store store;
    private final GameSessions sessions;
    private final InputQueue inputs;
    private final SaveWriter writer;
    private final StateAlerts alerts;

    /** Null in a game that saves nothing. */
    private volatile @Nullable SavedClass savedClass;

    /** The saves made while a reload checks the stored ones, which that check may have missed. Null at other times. */
    private @Nullable Map<CharacterSlot, Save> recent;

    public Saver(
            CurrentWorld currentWorld,
            Store store,
            GameSessions sessions,
            InputQueue inputs,
            SaveWriter writer,
            StateAlerts alerts,
            GameDefinition definition) {
        this.currentWorld = currentWorld;
        this.store = store;
        this.sessions = sessions;
        this.inputs = inputs;
        this.writer = writer;
        this.alerts = alerts;
        savedClass = SavedClass.of(definition);
    }

    /** On the store's thread: a player's characters. A newcomer gets one under their own name. */
    public List<CharacterSlot> load(String player) {
        List<CharacterSlot> characters = new ArrayList<>();
        for (Save save : savedClass == null ? List.<Save>of() : store.saves.load(player)) {
            CharacterSlot character = new CharacterSlot(save, true);
            dataOf(character);
            characters.add(character);
        }
        if (characters.isEmpty()) {
            characters.add(newCharacter(player, player.strip()));
        }
        return characters;
    }

    /** A character's data in today's class, or null in a game that saves nothing; throws {@link LoginRefusedException} if it does not fit. */
    public @Nullable Object dataOf(CharacterSlot character) {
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
            throw new LoginRefusedException(
                    "Your saved data cannot be read. It is kept as it is; the server's log says why.");
        }
    }

    public CharacterSlot newCharacter(String player, String name) {
        SavedClass today = savedClass;
        return new CharacterSlot(today == null ? new Save(player, name, "", null) : today.create(player, name), false);
    }

    /** Stores a new character, changed or not. */
    public void create(CharacterSlot character) {
        store(Map.of(character, character.save));
    }

    /**
     * Saves these players' data together, where it has changed.
     *
     * @throws IllegalArgumentException if some of it is past the limits of state, in which case none is saved
     */
    public void save(Map<Long, Object> data) {
        World world = currentWorld.world();
        Map<CharacterSlot, Save> changed = new LinkedHashMap<>();
        List<Written.Root> departing = new ArrayList<>();
        data.forEach((session, value) -> {
            CharacterSlot character = requireNonNull(requireNonNull(sessions.get(session)).chosen);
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

    private void store(Map<CharacterSlot, Save> saves) {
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
    public void saveAll() {
        sessions.all().forEach(session -> currentWorld.world().save(session.id));
    }

    /** Starts or stops keeping {@link #recent}. */
    public void keepRecent(boolean keep) {
        recent = keep ? new LinkedHashMap<>() : null;
    }

    public Collection<Save> recent() {
        return requireNonNull(recent).values();
    }

    /** Goes on with a reloaded class. Characters that are not being played move to its shape, as their rows will. */
    public void use(SavedClass next) {
        savedClass = next;
        for (GameSession session : sessions.all()) {
            for (CharacterSlot character : session.characters) {
                if (character != session.chosen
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
    public void saveEvery(Duration interval) {
        if (currentWorld.definition().savedType() != null) {
            later(interval.toMillis(), world -> step(new ArrayDeque<>(sessions.all()), interval, world));
        }
    }

    private void step(Deque<GameSession> left, Duration interval, World world) {
        for (int done = 0; done < PLAYERS_PER_STEP && !left.isEmpty(); done++) {
            world.save(left.remove().id);
        }
        if (left.isEmpty()) {
            saveEvery(interval);
        } else {
            later(STEP_MILLIS, later -> step(left, interval, later));
        }
    }

    private void later(long millis, Consumer<World> action) {
        store.thread.schedule(() -> inputs.add(new Input.Work(action)), millis, TimeUnit.MILLISECONDS);
    }
}
