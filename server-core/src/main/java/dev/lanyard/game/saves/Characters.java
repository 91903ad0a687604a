package dev.lanyard.game.saves;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.ProcessState;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.SaveStore;
import dev.lanyard.wire.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads players' characters, in today's saved class. */
public final class Characters {
    private static final Logger LOG = LoggerFactory.getLogger(Characters.class);

    private final SaveStore store;
    private final Executor storeThread;
    private final ProcessState processState;

    /** Null in a game that saves nothing for players. */
    private volatile @Nullable SavedClass savedClass;

    /** By the keys of names that had no session: what rewinds have put back, which a login that was loading has missed. */
    private final Map<String, List<Entry.SaveWas>> missed = new HashMap<>();

    public Characters(SaveStore store, Executor storeThread, ProcessState processState, GameDefinition definition) {
        this.store = store;
        this.storeThread = storeThread;
        this.processState = processState;
        savedClass = SavedClass.of(definition);
    }

    @Nullable
    SavedClass savedClass() {
        return savedClass;
    }

    /** On the main loop: a player's characters. A newcomer gets one under their own name. */
    public CompletableFuture<List<CharacterSlot>> load(String player) {
        missed.remove(Names.key(player));
        return saves(player)
                .thenApplyAsync(
                        saves -> {
                            List<CharacterSlot> characters = slotsFor(player, saves);
                            characters.stream()
                                    .filter(character -> character.stored)
                                    .forEach(this::dataOf);
                            return characters;
                        },
                        storeThread);
    }

    /** The same for a recovered session, whose player is in the world whatever has become of their saves. */
    public CompletableFuture<List<CharacterSlot>> reload(String player) {
        return saves(player).thenApply(saves -> slotsFor(player, saves));
    }

    /** On the main loop: a player's saves as of their last commit, or as they left if that is later. */
    public CompletableFuture<List<Save>> saves(String player) {
        List<Change.Unsaved> held = uncommitted(player);
        return CompletableFuture.supplyAsync(
                () -> {
                    Map<List<String>, Save> saves = new LinkedHashMap<>();
                    (savedClass == null ? List.<Save>of() : store.load(player))
                            .forEach(save -> saves.put(save.key(), save));
                    held.forEach(each ->
                            saves.compute(each.save().key(), (same, old) -> each.deleted() ? null : each.save()));
                    return List.copyOf(saves.values());
                },
                storeThread);
    }

    /** On the main loop: those of a player's saves that are not known to be on disk. */
    public List<Change.Unsaved> uncommitted(String player) {
        String key = Names.key(player);
        return processState.unsaved().stream()
                .filter(each -> Names.key(each.save().player()).equals(key))
                .toList();
    }

    /** Its data is empty if there was no such save. */
    public static Save saveOf(Entry.SaveWas was) {
        return new Save(was.player(), was.character(), Objects.requireNonNullElse(was.data(), ""), was.shape());
    }

    /** {@code session} is that of the save's player, if they have one. */
    void putBack(Entry.SaveWas was, @Nullable GameSession session) {
        if (session == null) {
            missed.computeIfAbsent(Names.key(was.player()), first -> new ArrayList<>())
                    .add(was);
            return;
        }
        Optional<CharacterSlot> slot = session.character(was.character());
        if (was.data() == null) {
            slot.ifPresent(session.characters::remove);
        } else if (slot.isPresent()) {
            slot.get().save = saveOf(was);
            slot.get().stored = true;
        } else {
            session.characters.removeIf(character -> !character.stored && character != session.chosen);
            session.characters.add(new CharacterSlot(saveOf(was), true));
        }
        if (session.characters.isEmpty()) {
            session.characters.addAll(slotsFor(session.ticket.name(), List.of()));
        }
    }

    /** On the main loop: gives a new session what rewinds have put back since its characters were loaded. */
    public void catchUp(GameSession session) {
        List<Entry.SaveWas> changes = missed.remove(Names.key(session.ticket.name()));
        if (changes != null) {
            changes.forEach(was -> putBack(was, session));
        }
    }

    private List<CharacterSlot> slotsFor(String player, List<Save> saves) {
        List<CharacterSlot> characters = new ArrayList<>();
        saves.forEach(save -> characters.add(new CharacterSlot(save, true)));
        if (characters.isEmpty()) {
            characters.add(create(player, player.strip()));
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

    /** One that is not stored yet. */
    public CharacterSlot create(String player, String name) {
        SavedClass today = savedClass;
        return new CharacterSlot(today == null ? new Save(player, name, "", null) : today.create(player, name), false);
    }

    /** Goes on with a reloaded class. Characters that are not being played move to its shape, as their rows will. */
    void use(SavedClass next, List<GameSession> sessions) {
        savedClass = next;
        for (GameSession session : sessions) {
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
}
