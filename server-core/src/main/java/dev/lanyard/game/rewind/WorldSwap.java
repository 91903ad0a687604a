package dev.lanyard.game.rewind;

import static java.util.Objects.requireNonNull;

import dev.lanyard.api.Player;
import dev.lanyard.api.TaskFailed;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.GameClock;
import dev.lanyard.game.saves.Characters;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.storage.database.Save;
import dev.lanyard.wire.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts an earlier world, with the saves of its moment, in the running one's place between two events. Sessions keep
 * their players by name. It belongs to the main loop.
 */
public final class WorldSwap {
    private final CurrentWorld currentWorld;
    private final Host host;
    private final GameJournal journal;
    private final GameSessions sessions;
    private final Characters characters;
    private final Saver saver;
    private final GameClock clock;

    public WorldSwap(
            CurrentWorld currentWorld,
            Host host,
            GameJournal journal,
            GameSessions sessions,
            Characters characters,
            Saver saver,
            GameClock clock) {
        this.currentWorld = currentWorld;
        this.host = host;
        this.journal = journal;
        this.sessions = sessions;
        this.characters = characters;
        this.saver = saver;
        this.clock = clock;
    }

    /**
     * Afterwards the journal has the new world, which waits for its {@link Settling}. It waits for the store's thread.
     *
     * @param latest the changes of saves since the journal was read for that moment
     * @param pause whether to pause the game, if it is not
     */
    void swap(Earlier earlier, List<Entry.SaveWas> latest, boolean pause) {
        World present = currentWorld.world();
        World world = earlier.state().world(present.tables(), host);
        world.advanceTo(world.now(), present.date());
        Map<List<String>, Entry.SaveWas> saves = earlier.absentFrom(world, latest);
        List<Save> changing = Stream.concat(
                        saves.values().stream().map(Characters::saveOf),
                        world.game().players().stream().map(Earlier::keyOf))
                .toList();
        Map<String, List<CharacterSlot>> slots = slotsOf(changing);
        changing.forEach(
                save -> noteBefore(save, requireNonNull(slots.get(save.key().get(0)))));
        Map<Long, Entry.Unfinished> tasks = renumbered(earlier.tasks(), world.succeed(present));
        journal.rewound(world, earlier.position(), () -> {
            Map<GameSession, Before> before = new LinkedHashMap<>();
            sessions.all().forEach(session -> before.put(session, before(session)));
            before.keySet().stream().filter(session -> session.chosen != null).forEach(sessions::stopPlaying);
            world.game().players().stream()
                    .filter(player -> sessions.named(player.name()) == null)
                    .forEach(player ->
                            sessions.addVacant(player.name(), requireNonNull(slots.get(Names.key(player.name())))));
            enter(world, saves.values(), tasks);
            journal.change(new Change.Rewound(sessions.all().stream()
                    .map(session -> place(session, before.get(session)))
                    .toList()));
            if (pause) {
                journal.change(new Change.Paused(true));
            }
        });
        saves.values().forEach(journal::saveWas);
    }

    /** Begins a new game, which has no sessions, saves or journal yet, at a recorded moment. Its players are vacant. */
    public void begin(Earlier earlier, Tables tables) {
        World world = earlier.state().world(tables, host);
        for (Player player : world.game().players()) {
            sessions.addVacant(player.name(), new ArrayList<>());
        }
        enter(world, earlier.absentFrom(world, List.of()).values(), renumbered(earlier.tasks(), world.succeed(world)));
    }

    private void enter(World world, Collection<Entry.SaveWas> saves, Map<Long, Entry.Unfinished> tasks) {
        saves.forEach(saver::putBack);
        for (Player player : world.game().players()) {
            GameSession session = requireNonNull(sessions.named(player.name()));
            CharacterSlot character = session.character(player.character()).orElseGet(() -> {
                session.characters.add(characters.create(player.name(), player.character()));
                return session.characters.get(session.characters.size() - 1);
            });
            session.characters.removeIf(other -> other != character && !other.stored);
            sessions.play(session, character, player.id());
        }
        journal.processState().tasks().clear();
        journal.processState().tasks().putAll(tasks);
        currentWorld.set(world);
        clock.startAt(world.now());
        saver.commitSoon();
    }

    /** The characters that these saves' players have now, by the keys of their names. */
    private Map<String, List<CharacterSlot>> slotsOf(List<Save> saves) {
        Map<String, CompletableFuture<List<CharacterSlot>>> loading = new HashMap<>();
        for (Save save : saves) {
            GameSession session = sessions.named(save.player());
            loading.computeIfAbsent(
                    save.key().get(0),
                    key -> session == null
                            ? characters.reload(save.player())
                            : CompletableFuture.completedFuture(session.characters));
        }
        Map<String, List<CharacterSlot>> slots = new HashMap<>();
        loading.forEach((key, loaded) -> slots.put(key, loaded.join()));
        return slots;
    }

    /** So that the rewind can be undone too. What a playing character has is in the world. */
    private void noteBefore(Save save, List<CharacterSlot> slots) {
        GameSession session = sessions.named(save.player());
        Optional<CharacterSlot> slot = slots.stream()
                .filter(each -> each.save.key().equals(save.key()))
                .findFirst();
        if (slot.isEmpty()) {
            saver.note(save, false);
        } else if (session == null || session.chosen != slot.get()) {
            saver.note(slot.get().save, slot.get().stored);
        }
    }

    /** Recordings of format 3 do not say what a task was that began before their checkpoint. */
    private static Map<Long, Entry.Unfinished> renumbered(Map<Long, Entry.Unfinished> tasks, Map<Long, Long> numbers) {
        Entry.Unfinished unknown = new Entry.Unfinished(
                TaskFailed.class.getName(),
                Documents.toJson(new TaskFailed("", "It began before the recording did.")),
                true);
        Map<Long, Entry.Unfinished> next = new LinkedHashMap<>();
        numbers.forEach((old, number) -> next.put(number, tasks.getOrDefault(old, unknown)));
        return next;
    }

    /** A session as the rewind finds it: {@code place} has what does not depend on the earlier world. */
    private record Before(Change.Place place, long player, List<String> characters) {}

    private Before before(GameSession session) {
        Change.Rewound unsettled = journal.processState().rewound();
        long player = session.ticket.player();
        Change.Place place = Stream.ofNullable(unsettled)
                .flatMap(rewound -> rewound.places().stream())
                .filter(each -> each.session() == session.id)
                .findFirst()
                .orElseGet(() -> session.chosen == null
                        ? new Change.Place(session.id, Change.Fate.WAITS, session.connected, false, null, List.of())
                        : new Change.Place(
                                session.id,
                                Change.Fate.STAYS,
                                session.connected,
                                false,
                                currentWorld.world().listingOf(player),
                                journal.processState().openRequests(player)));
        return new Before(place, player, charactersOf(session));
    }

    /** The one that it plays, and then those that it has. */
    private static List<String> charactersOf(GameSession session) {
        return Stream.concat(
                        Stream.of(session.ticket.character()),
                        session.characters.stream().filter(each -> each.stored).map(each -> each.name))
                .toList();
    }

    private Change.Place place(GameSession session, @Nullable Before before) {
        if (before == null
                || before.place().fate() == Change.Fate.LEAVES
                || (session.isVacant() && session.chosen == null)) {
            return new Change.Place(session.id, Change.Fate.LEAVES, false, false, null, List.of());
        }
        Change.Place was = before.place();
        Change.Fate fate;
        if (session.chosen == null) {
            fate = was.fate() == Change.Fate.WAITS ? Change.Fate.WAITS : Change.Fate.JOINS;
        } else {
            boolean known = was.fate() == Change.Fate.STAYS && before.player() == session.ticket.player();
            fate = known ? Change.Fate.STAYS : Change.Fate.RETURNS;
        }
        boolean otherCharacters = was.otherCharacters() || !before.characters().equals(charactersOf(session));
        return new Change.Place(session.id, fate, was.connected(), otherCharacters, was.listing(), was.open());
    }
}
