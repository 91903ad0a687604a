package dev.lanyard.game.journal;

import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.StateCodec;
import dev.lanyard.storage.database.Stamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a new game process needs besides the world. It is the sum of the {@link Change}s so far, in a running game and in
 * a recovery alike, and each checkpoint has a copy. It belongs to the main loop.
 */
public final class ProcessState {
    /** Only the latest can have been lost in a crash. */
    private static final int KEPT_KICKS = 1000;

    private static final int KEPT_GATEWAYS = 256;

    /** A background task that has begun, or an event that waits for saves. */
    public record Unfinished(String type, Json value, boolean awaitsSaves) {}

    private record Written(Change change) {}

    private final long world;
    private long outputs;
    private long lastPlayer;
    private final Map<Long, Change.Session> sessions = new LinkedHashMap<>();
    private final List<Change.Kick> kicks = new ArrayList<>();

    /** For each gateway but the source, the number of its next request. */
    private final Map<Long, Long> taken = new LinkedHashMap<>();

    private long source;
    private long next;

    private final Map<String, Change.Unsaved> unsaved = new LinkedHashMap<>();
    private Stamp committed;
    private long offered;
    private final Map<Long, Unfinished> tasks = new LinkedHashMap<>();
    private boolean paused;
    private Change.@Nullable Crash crash;

    /** That of a new world, which begins with saves of this stamp. */
    public ProcessState(long world, Stamp saves) {
        this.world = world;
        committed = saves;
        offered = saves.number();
    }

    private ProcessState() {
        this(0, Stamp.NONE);
    }

    public static ProcessState decode(byte[] bytes) {
        return Documents.fromBytes(bytes, ProcessState.class);
    }

    public ProcessState copy() {
        return decode(encode());
    }

    byte[] encode() {
        return Documents.toBytes(this);
    }

    public static Change changeIn(Entry.Private entry) {
        return Documents.fromBytes(entry.bytes(), Written.class).change();
    }

    static byte[] encode(Change change) {
        return Documents.toBytes(new Written(change));
    }

    /** Follows an entry that is read back, and returns its change if it is one. */
    public @Nullable Change follow(Entry entry) {
        if (entry instanceof Entry.Output || entry instanceof Entry.SessionOutput) {
            countOutput();
        } else if (entry instanceof Entry.Taken) {
            countRequest();
        } else if (entry instanceof Entry.Private own) {
            Change change = changeIn(own);
            apply(change);
            return change;
        }
        return null;
    }

    void countOutput() {
        outputs++;
    }

    void countRequest() {
        next++;
    }

    public void apply(Change change) {
        if (change instanceof Change.Session session) {
            sessions.put(session.id(), session);
            // It has come back to a gateway that it had been moved from.
            kicks.removeIf(kick -> kick.session() == session.id() && kick.gateway() == session.gateway());
            lastPlayer = Math.max(lastPlayer, session.player());
        } else if (change instanceof Change.SessionEnded ended) {
            sessions.remove(ended.id());
        } else if (change instanceof Change.Kick kick) {
            kicks.add(kick);
            kicks.subList(0, Math.max(0, kicks.size() - KEPT_KICKS)).clear();
        } else if (change instanceof Change.Source other) {
            taken.put(source, next);
            taken.remove(other.gateway());
            taken.keySet()
                    .removeAll(taken.keySet().stream()
                            .limit(Math.max(0, taken.size() - KEPT_GATEWAYS))
                            .toList());
            source = other.gateway();
            next = other.next();
        } else if (change instanceof Change.Unsaved save) {
            unsaved.put(String.join("\n", save.save().key()), save);
        } else if (change instanceof Change.Committing commit) {
            offered = commit.number();
        } else if (change instanceof Change.Committed commit) {
            committed = new Stamp(world, commit.number());
            unsaved.values().removeIf(save -> save.commit() <= commit.number());
        } else if (change instanceof Change.TaskEnded task) {
            tasks.remove(task.number());
        } else if (change instanceof Change.Paused pause) {
            paused = pause.paused();
        } else if (change instanceof Change.Crash last) {
            crash = last;
        } else if (change instanceof Change.Retry) {
            crash = null;
        }
    }

    /** It is no change of its own, since a replay has the world start it again. */
    public void started(long number, Object work, boolean awaitsSaves, StateCodec states) {
        tasks.put(
                number,
                new Unfinished(work.getClass().getName(), states.write(work).value(), awaitsSaves));
    }

    /** The id of the world, which no other has. */
    public long world() {
        return world;
    }

    /** How many messages and errors have been sent. */
    public long outputs() {
        return outputs;
    }

    /** The highest id that a player has had. */
    public long lastPlayer() {
        return lastPlayer;
    }

    public Collection<Change.Session> sessions() {
        return sessions.values();
    }

    public List<Change.Kick> kicks() {
        return kicks;
    }

    /** The gateway whose request was taken last. */
    public long source() {
        return source;
    }

    /** The number of the first of a gateway's requests that has not been taken. */
    public long nextRequest(long gateway) {
        return gateway == source ? next : taken.getOrDefault(gateway, 0L);
    }

    /** Oldest first. */
    public Collection<Change.Unsaved> unsaved() {
        return unsaved.values();
    }

    /** The number of the latest commit, whether or not it has reached the disk. */
    public long offered() {
        return offered;
    }

    /** Whether saves with this stamp are this world's, and no older than they have been. */
    public boolean agreesWith(Stamp saves) {
        return saves.equals(committed)
                || (saves.world() == world && saves.number() > committed.number() && saves.number() <= offered);
    }

    public Map<Long, Unfinished> tasks() {
        return tasks;
    }

    public boolean isPaused() {
        return paused;
    }

    public Change.@Nullable Crash crash() {
        return crash;
    }
}
