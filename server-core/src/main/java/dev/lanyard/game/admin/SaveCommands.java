package dev.lanyard.game.admin;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.state.HandEdits;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.login.Logins;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.saves.Characters;
import dev.lanyard.game.saves.SavedClass;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.SaveSearch;
import dev.lanyard.storage.database.Store;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Searches, reads, edits and deletes saves. Each command begins on the main loop. */
public final class SaveCommands {
    private static final Logger LOG = LoggerFactory.getLogger(SaveCommands.class);
    private static final int MAX_FOUND = 200;

    private final CurrentWorld currentWorld;
    private final GameSessions sessions;
    private final Logins logins;
    private final Characters characters;
    private final Saver saver;
    private final Store store;
    private final Executor loop;
    private boolean backedUp;

    /**
     * A save as it is now.
     *
     * @param live the object that holds it, if it is in the world
     * @param player the id of whoever is playing it; 0 if nobody is
     */
    private record Current(
            SaveName name,
            Save save,
            Class<?> type,
            @Nullable Object live,
            long player) {
        String version() {
            return UUID.nameUUIDFromBytes(save.data().getBytes(StandardCharsets.UTF_8))
                    .toString();
        }
    }

    public SaveCommands(
            CurrentWorld currentWorld,
            GameSessions sessions,
            Logins logins,
            Characters characters,
            Saver saver,
            Store store,
            Executor loop) {
        this.currentWorld = currentWorld;
        this.sessions = sessions;
        this.logins = logins;
        this.characters = characters;
        this.saver = saver;
        this.store = store;
        this.loop = loop;
    }

    CompletableFuture<Reply> find(Command.FindSaves command) {
        if (!currentWorld.definition().savesAnything()) {
            return CompletableFuture.completedFuture(Reply.refused("The game has no @Saved class."));
        }
        // The store's thread writes this commit before it begins the search.
        saver.saveAll();
        return CompletableFuture.completedFuture(command.text().strip())
                .thenComposeAsync(text -> store.search.find(text, MAX_FOUND + 1), store.thread)
                .thenApplyAsync(
                        matches -> Reply.with(new Detail.FoundSaves(
                                matches.stream()
                                        .limit(MAX_FOUND)
                                        .map(this::describe)
                                        .toList(),
                                matches.size() > MAX_FOUND)),
                        loop);
    }

    private Detail.FoundSave describe(SaveSearch.Match match) {
        SaveName name = new SaveName(match.player(), match.character());
        return new Detail.FoundSave(
                name.toString(), playing(name).isPresent(), match.saved(), match.length(), match.excerpt());
    }

    CompletableFuture<Reply> read(Command.ReadSave command) {
        return with(
                        command.name(),
                        current -> Optional.of(Reply.with(new Detail.SaveText(
                                current.name().toString(),
                                HandEdits.indented(
                                        current.live() != null
                                                ? current.save().data()
                                                : savedClass().asToday(current.save())),
                                current.version()))))
                .thenApply(Optional::orElseThrow);
    }

    /** With {@code overruled} it does not matter whether the save has changed since it was read. */
    CompletableFuture<Reply> edit(Command.EditSave command, boolean overruled) {
        return change(command.name(), overruled ? null : command.version(), "edited", current -> {
            if (current.live() != null && current.type().isRecord()) {
                throw new IllegalArgumentException("A record cannot be edited while it is in the world.");
            }
            Json edited = HandEdits.checked(
                    currentWorld.definition().states(), current.type().getSimpleName(), command.json(), current.type());
            if (current.live() == null) {
                return () -> saver.replace(current.save(), savedClass().withData(current.save(), edited));
            }
            return () -> apply(current, edited);
        });
    }

    CompletableFuture<Reply> delete(Command.DeleteSave command, boolean overruled) {
        return change(command.name(), overruled ? null : command.version(), "deleted", current -> {
            if (current.player() != 0) {
                throw new IllegalArgumentException(
                        "It is being played. Kick " + current.save().player() + " first.");
            } else if (current.live() == null) {
                return () -> saver.delete(current.save());
            } else if (currentWorld.world().hasPlayersIn(current.name().character())) {
                throw new IllegalArgumentException("Players are in that room. They have to leave first.");
            }
            return () -> apply(current, null);
        });
    }

    private void apply(Current current, @Nullable Json value) {
        World world = currentWorld.world();
        world.edit(new Event.SaveEdited(
                current.player(), current.player() == 0 ? current.name().character() : "", value));
        // A paused room has no tick to show it.
        world.sync(true);
    }

    /** {@code plan} gives the step that makes the change, or throws {@link IllegalArgumentException} with why not. */
    private CompletableFuture<Reply> change(
            String name, @Nullable String version, String done, Function<Current, Runnable> plan) {
        return with(name, current -> {
                    Runnable step;
                    try {
                        step = plan.apply(current);
                    } catch (IllegalArgumentException e) {
                        return Optional.of(Reply.refused(current.name() + " was not " + done + ". " + e.getMessage()));
                    }
                    if (version != null && !version.equals(current.version())) {
                        return Optional.of(Reply.refused(new Problem(
                                current.name() + " has changed since it was read, and that change would be lost.",
                                current.live() == null ? "Read it again." : "Pause the game, and read it again.")));
                    } else if (!backedUp) {
                        return Optional.empty();
                    }
                    step.run();
                    LOG.info("{} has been {} by the host", current.name(), done);
                    return Optional.of(Reply.done(current.name() + " has been " + done + "."));
                })
                .thenComposeAsync(
                        reply -> reply.map(CompletableFuture::completedFuture)
                                .orElseGet(() ->
                                        backUp().thenComposeAsync(copied -> change(name, version, done, plan), loop)),
                        loop);
    }

    /** The game goes on meanwhile, so the change is checked again afterwards. */
    private CompletableFuture<Void> backUp() {
        saver.saveAll();
        return CompletableFuture.runAsync(() -> store.backUp("before edit"), store.thread)
                .thenRunAsync(() -> backedUp = true, loop);
    }

    /** Runs the work on the main loop, at a moment when no login has loaded the save and not yet begun to play it. */
    private CompletableFuture<Optional<Reply>> with(String text, Function<Current, Optional<Reply>> work) {
        SaveName name = SaveName.parse(text);
        Function<Optional<Current>, Optional<Reply>> ifThere = current -> current.isPresent()
                ? work.apply(current.get())
                : Optional.of(Reply.refused("There is no save called " + text + ". lanyard ctl saves lists them."));
        if (name.isOfWorld()) {
            Object part = currentWorld.world().savedPart(name.character());
            return CompletableFuture.completedFuture(
                    ifThere.apply(Optional.ofNullable(part).map(it -> live(name, it, 0))));
        } else if (currentWorld.definition().savedType() == null) {
            return CompletableFuture.completedFuture(ifThere.apply(Optional.empty()));
        }
        return logins.betweenLogins(name.player(), () -> {
            GameSession session = sessions.named(name.player());
            return session != null
                    ? CompletableFuture.completedFuture(ifThere.apply(ofSession(name, session)))
                    : characters
                            .saves(name.player())
                            .thenApplyAsync(
                                    saves -> ifThere.apply(saves.stream()
                                            .filter(save -> name.isCharacter(save.character()))
                                            .findFirst()
                                            .map(this::stored)),
                                    loop);
        });
    }

    private Optional<Current> ofSession(SaveName name, GameSession session) {
        if (playing(name).isPresent()) {
            long player = session.ticket.player();
            SaveName spelled = new SaveName(session.ticket.name(), session.ticket.character());
            return Optional.of(live(spelled, currentWorld.world().savedData(player), player));
        }
        return session.character(name.character()).filter(slot -> slot.stored).map(slot -> stored(slot.save));
    }

    private Optional<GameSession> playing(SaveName name) {
        return Optional.ofNullable(sessions.named(name.player()))
                .filter(session -> session.chosen != null && name.isCharacter(session.chosen.name));
    }

    private Current live(SaveName name, Object state, long player) {
        String data = currentWorld.definition().states().write(state).value().text();
        return new Current(
                name, new Save(name.player(), name.character(), data, null), state.getClass(), state, player);
    }

    private Current stored(Save save) {
        Class<?> type = requireNonNull(currentWorld.definition().savedType());
        return new Current(new SaveName(save.player(), save.character()), save, type, null, 0);
    }

    private SavedClass savedClass() {
        return requireNonNull(SavedClass.of(currentWorld.definition()));
    }
}
