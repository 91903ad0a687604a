package dev.lanyard.game.saves;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.StateRoots;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.journal.ProcessState;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.Saves;
import dev.lanyard.storage.database.Stamp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Commits saved data. Each commit holds all that has changed up to one event, so the saves always agree with one another.
 * The main loop only turns state into text; it never waits for the disk.
 */
public final class Saver {
    private static final int MAX_UNACKNOWLEDGED = 50_000;

    /** Commits get one part in this many of the main loop's time. */
    private static final int COMMIT_SHARE = 20;

    private final CurrentWorld currentWorld;
    private final GameSessions sessions;
    private final Characters characters;
    private final GameJournal journal;
    private final SaveWriter writer;
    private final StateAlerts alerts;
    private final LongSupplier nanos;
    private final long intervalNanos;

    private List<Input.TaskResult> unacknowledged = new ArrayList<>();
    private final List<Written.Root> departed = new ArrayList<>();

    /** The saved world as the store last had it. */
    private List<Save> world;

    /** The number of this process's latest commit. */
    private long sent;

    private boolean wanted;
    private int writing;
    private long notBefore;
    private long periodicAt;

    /** The saves made while a reload checks the stored ones, which that check may have missed. Null at other times. */
    private @Nullable Map<List<String>, Save> recent;

    /** {@code world} is the saved world in the store. */
    public Saver(
            CurrentWorld currentWorld,
            GameSessions sessions,
            Characters characters,
            GameJournal journal,
            SaveWriter writer,
            StateAlerts alerts,
            List<Save> world,
            Duration interval,
            LongSupplier nanos) {
        this.currentWorld = currentWorld;
        this.sessions = sessions;
        this.characters = characters;
        this.journal = journal;
        this.writer = writer;
        this.alerts = alerts;
        this.world = world;
        this.nanos = nanos;
        intervalNanos = interval.toNanos();
        notBefore = nanos.getAsLong();
        periodicAt = notBefore + intervalNanos;
    }

    /** The world wants a commit, for these players' sake. Those who have just left are written down now. */
    public void save(Map<Long, Object> data) {
        commitSoon();
        data.forEach((player, value) -> {
            if (currentWorld.world().game().player(player).isEmpty()) {
                GameSession session = requireNonNull(sessions.ofPlayer(player));
                CharacterSlot character = requireNonNull(session.chosen);
                keep(character, value, player);
                if (session.isVacant() && character.stored) {
                    // It has not held its name, so a login under that may be loading.
                    Save save = character.save;
                    characters.putBack(
                            new Entry.SaveWas(save.player(), save.character(), save.data(), save.shape()), null);
                }
                departed.add(StateRoots.ofSave(character.save.player(), value));
            }
        });
    }

    /** Brings the character that a session plays up to date. */
    public void refresh(GameSession session) {
        if (session.chosen != null && characters.savedClass() != null) {
            keep(session.chosen, currentWorld.world().savedData(session.ticket.player()), 0);
        }
    }

    private void keep(CharacterSlot character, Object value, long leaver) {
        Save save;
        try {
            save = requireNonNull(characters.savedClass())
                    .write(character.save.player(), character.name, value, alerts::note);
        } catch (IllegalArgumentException e) {
            writer.couldNotEncode(e);
            return;
        }
        // Changed or not, since the commit that has it may never reach the disk.
        if (character.stored || !save.equals(character.save)) {
            character.save = save;
            character.stored = true;
            hold(save, false, leaver);
        }
    }

    /** Stores a new character, changed or not. */
    public void create(CharacterSlot character) {
        note(character.save, false);
        character.stored = true;
        hold(character.save, false, 0);
    }

    /** Replaces the save of a character who is not being played. */
    public void replace(Save old, Save save) {
        note(old, true);
        slotOf(save).ifPresent(character -> character.save = save);
        hold(save, false, 0);
    }

    /** Deletes the save of a character who is not being played. */
    public void delete(Save save) {
        note(save, true);
        slotOf(save)
                .ifPresent(character ->
                        requireNonNull(sessions.named(save.player())).characters.remove(character));
        hold(save, true, 0);
    }

    /** Journals what a character has, for a rewind or a recording: before they join, and around each change of their save. */
    public void note(Save save, boolean stored) {
        if (characters.savedClass() != null) {
            journal.saveWas(new Entry.SaveWas(
                    save.player(), save.character(), stored ? save.data() : null, stored ? save.shape() : null));
        }
    }

    /** Puts back the save of a character who is not being played, or deletes one that did not exist. */
    public void putBack(Entry.SaveWas was) {
        hold(Characters.saveOf(was), was.data() == null, 0);
        characters.putBack(was, sessions.named(was.player()));
    }

    private Optional<CharacterSlot> slotOf(Save save) {
        return Optional.ofNullable(sessions.named(save.player()))
                .flatMap(session -> session.character(save.character()));
    }

    private void hold(Save save, boolean deleted, long leaver) {
        note(save, !deleted);
        journal.change(
                new Change.Unsaved(save, deleted, leaver, journal.processState().offered() + 1));
        if (recent != null && !deleted) {
            recent.put(save.key(), save);
        }
        commitSoon();
    }

    /** Delivers the event when everything saved so far is on disk. */
    public void acknowledge(long number, Record event) {
        if (unacknowledged.size() == MAX_UNACKNOWLEDGED) {
            throw new IllegalStateException(
                    MAX_UNACKNOWLEDGED + " saves are waiting for the disk, which is the limit.");
        }
        unacknowledged.add(new Input.TaskResult(number, event));
        commitSoon();
    }

    public void commitSoon() {
        wanted = true;
    }

    /** How long the main loop may sleep before it has to call {@link #turn}. */
    public long nanosUntilDue(long now) {
        if (writing > 0 || !currentWorld.definition().savesAnything()) {
            return Long.MAX_VALUE;
        }
        return Math.max(notBefore - now, wanted ? 0 : periodicAt - now);
    }

    /** Call it between events. */
    public void turn(long now) {
        if (nanosUntilDue(now) <= 0) {
            saveAll();
        }
    }

    /** Commits now. Call it between events. */
    public void saveAll() {
        long start = nanos.getAsLong();
        World current = currentWorld.world();
        SavedState state = SavedState.of(current, characters.savedClass(), alerts::note, writer::couldNotEncode, world);
        Saves.Commit commit = changesIn(state);
        if (!commit.saves().isEmpty() || !commit.deleted().isEmpty()) {
            sent = commit.stamp().number();
            journal.change(current, new Change.Committing(sent, state.digest()));
            write(commit);
        } else if (!unacknowledged.isEmpty()) {
            write(null);
        }
        long end = nanos.getAsLong();
        wanted = false;
        notBefore = start + (end - start) * COMMIT_SHARE;
        periodicAt = end + intervalNanos;
        if (!commit.saves().isEmpty()) {
            alerts.survey(current, departed);
        }
        departed.clear();
    }

    private Saves.Commit changesIn(SavedState state) {
        ProcessState processState = journal.processState();
        List<Save> saves = new ArrayList<>();
        List<Save> deleted = new ArrayList<>(state.goneOf(world));
        processState.unsaved().stream()
                .filter(held -> held.commit() > sent)
                .forEach(held -> (held.deleted() ? deleted : saves).add(held.save()));
        state.players().forEach((player, save) -> {
            CharacterSlot character = requireNonNull(requireNonNull(sessions.ofPlayer(player)).chosen);
            if (!save.data().equals(character.save.data()) || !Objects.equals(save.shape(), character.save.shape())) {
                character.save = save;
                character.stored = true;
                saves.add(save);
            }
        });
        if (recent != null) {
            recent.putAll(saves.stream().collect(Collectors.toMap(Save::key, save -> save, (first, later) -> later)));
        }
        Set<Save> same = Set.copyOf(world);
        state.world().stream().filter(part -> !same.contains(part)).forEach(saves::add);
        world = state.world();
        return new Saves.Commit(new Stamp(processState.world(), processState.offered() + 1), saves, deleted);
    }

    private void write(Saves.@Nullable Commit commit) {
        journal.seal();
        writing++;
        writer.write(commit, unacknowledged, () -> writing--);
        unacknowledged = new ArrayList<>();
    }

    /** Starts or stops keeping {@link #recent}. */
    public void keepRecent(boolean keep) {
        recent = keep ? new LinkedHashMap<>() : null;
    }

    public Collection<Save> recent() {
        return requireNonNull(recent).values();
    }

    /** Goes on with a reloaded class. */
    public void use(SavedClass next) {
        characters.use(next, sessions.all());
    }
}
