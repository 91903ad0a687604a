package dev.lanyard.testkit;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Level;
import dev.lanyard.api.Player;
import dev.lanyard.api.Task;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.state.StateCodec;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.Outcome;
import dev.lanyard.engine.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps what a world under test puts out. While a crash is replayed, only the journal hears of it. */
final class TestHost implements Host {
    final Map<Long, TestPlayer> players = new LinkedHashMap<>();
    final Map<Long, Task<?>> tasks = new LinkedHashMap<>();
    final List<String> log = new ArrayList<>();
    final TestJournal journal = new TestJournal();

    /** Saves as JSON, by player and character. */
    final Map<List<String>, String> saves = new HashMap<>();

    private final StateCodec codec;
    private @Nullable AssertionError failure;

    TestHost(StateCodec codec) {
        this.codec = codec;
    }

    /** Notes some output, and says whether to put it out. */
    private boolean isNew(String what, Object... contents) {
        journal.output(what, contents);
        return !journal.isReplaying();
    }

    @Override
    public void save(Map<Long, Object> data) {
        data.forEach((id, value) -> {
            String json = codec.write(value).flawless().value().text();
            if (isNew("a save", id, json)) {
                saves.put(player(id).saveKey, json);
            }
        });
    }

    @Override
    public void acknowledgeSaves(long number, Record event) {
        if (isNew(event.getClass().getSimpleName(), number)) {
            tasks.put(number, () -> event);
        }
    }

    @Override
    public void start(long number, Task<?> task) {
        if (isNew(task.getClass().getSimpleName(), number)) {
            tasks.put(number, task);
        }
    }

    @Override
    public void failed(String where, Throwable cause) {
        if (isNew(cause.getClass().getName(), where)) {
            fail(where, cause);
        }
    }

    /** Makes {@link #rethrow} fail the test. */
    void fail(String where, Throwable cause) {
        if (failure == null) {
            failure = new AssertionError(where + " threw " + cause, cause);
        }
    }

    /** Fails the test if the game's code has thrown since the last call. */
    void rethrow() {
        AssertionError thrown = failure;
        failure = null;
        if (thrown != null) {
            throw thrown;
        }
    }

    @Override
    public void send(long[] ids, Class<?> type, Frame frame) {
        if (isNew(type.getSimpleName(), ids, frame.id(), frame.body())) {
            Arrays.stream(ids).forEach(id -> player(id).receive(type, frame));
        }
    }

    @Override
    public void sendToEveryone(Class<?> type, Frame frame) {
        if (isNew(type.getSimpleName(), frame.id(), frame.body())) {
            players.values().stream().filter(player -> player.loggedIn).forEach(player -> player.receive(type, frame));
        }
    }

    @Override
    public void refuse(long player, int id, int code, String reason) {
        if (isNew("a refusal", player, id, code, reason)) {
            player(player).refused(new TestPlayer.Refusal(id, code, reason));
        }
    }

    @Override
    public void kicked(long player, String reason) {
        if (isNew("a kick", player, reason)) {
            player(player).kicked(reason);
        }
    }

    @Override
    public void beginning(World world, Supplier<Event> event) {
        Event next = event.get();
        journal.beginning(world, again -> next.applyTo(again, true));
        if (journal.isReplaying()) {
            return;
        }
        if (next instanceof Event.Leave leave) {
            player(leave.player()).loggedIn = false;
        } else if (next instanceof Event.Presence presence) {
            player(presence.player()).connected = presence.connected();
        }
    }

    @Override
    public void beginningDue(World world) {
        journal.beginning(world, again -> {
            if (again.nextDue() <= again.now()) {
                again.runNextDue();
            }
        });
    }

    private TestPlayer player(long id) {
        return requireNonNull(players.get(id));
    }

    @Override
    public void entering(Handler handler, @Nullable Player player) {
        journal.entering(handler);
    }

    @Override
    public void leaving(Handler handler, Outcome outcome, @Nullable Throwable thrown) {
        if (thrown != null) {
            failed(handler.toString(), thrown);
        }
    }

    @Override
    public void log(Level level, String text) {
        if (!journal.isReplaying()) {
            log.add(level + " " + text);
        }
    }
}
