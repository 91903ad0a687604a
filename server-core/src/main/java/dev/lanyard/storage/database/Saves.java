package dev.lanyard.storage.database;

import dev.lanyard.wire.Names;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Saved characters, and the saved world. Whatever has not reached the disk is written with everything after it, in one transaction, so a
 * group of saves is never split, not even by a failure and a retry.
 */
public final class Saves implements SaveStore {
    private static final int PAGE_ROWS = 100;

    private final Database database;
    private final InstantSource clock;

    /** By the two halves of {@link Save#key}. Guarded by this. */
    private final Map<String, Map<String, Change>> unwritten = new LinkedHashMap<>();

    /** Guarded by this. */
    private @Nullable Stamp unwrittenStamp;

    private record Change(Save save, boolean deletes) {}

    /**
     * All that has changed in the saves up to one instant.
     *
     * @param deleted only their keys count
     */
    public record Commit(Stamp stamp, List<Save> saves, List<Save> deleted) {}

    public record Row(long id, Save save) {}

    /** {@code data} is null where the row's own is as good in the new shape. */
    public record Reshaped(long id, @Nullable String data) {}

    Saves(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    @Override
    public synchronized void add(Commit commit) {
        commit.deleted().forEach(save -> add(new Change(save, true)));
        add(commit.saves());
        unwrittenStamp = commit.stamp();
    }

    /** The same for a group of saves that leaves the stamp as it is. */
    public synchronized void add(List<Save> group) {
        group.forEach(save -> add(new Change(save, false)));
    }

    private void add(Change change) {
        List<String> key = change.save().key();
        unwritten.computeIfAbsent(key.get(0), first -> new LinkedHashMap<>()).put(key.get(1), change);
    }

    @Override
    public void write() {
        List<Change> changes;
        Stamp stamp;
        synchronized (this) {
            changes = changes().toList();
            stamp = unwrittenStamp;
        }
        if (changes.isEmpty() && stamp == null) {
            return;
        }
        database.transaction(() -> {
            Map<String, Long> shapes = new HashMap<>();
            for (Change change : changes) {
                Save save = change.save();
                if (change.deletes()) {
                    delete(save);
                } else {
                    put(save, save.shape() == null ? 0 : shapes.computeIfAbsent(save.shape(), this::idOfShape));
                }
            }
            if (stamp != null) {
                database.update(
                        "REPLACE INTO stamp (id, world, number) VALUES (1, ?, ?)", stamp.world(), stamp.number());
            }
        });
        forget(changes, stamp);
    }

    private void put(Save save, long shape) {
        if (save.isOfWorld()) {
            database.update(
                    "REPLACE INTO world (key, data, saved, shape) VALUES (?, ?, ?, nullif(?, 0))",
                    save.character(),
                    save.data(),
                    clock.millis(),
                    shape);
        } else {
            database.update(
                    "INSERT INTO characters (player, key, name, data, saved, shape) VALUES (?, ?, ?, ?, ?, nullif(?, 0))"
                            + " ON CONFLICT (player, key) DO UPDATE"
                            + " SET data = excluded.data, saved = excluded.saved, shape = excluded.shape",
                    Names.key(save.player()),
                    Names.key(save.character()),
                    save.character(),
                    save.data(),
                    clock.millis(),
                    shape);
        }
    }

    private void delete(Save save) {
        if (save.isOfWorld()) {
            database.update("DELETE FROM world WHERE key = ?", save.character());
        } else {
            database.update(
                    "DELETE FROM characters WHERE player = ? AND key = ?",
                    save.key().toArray());
        }
    }

    @Override
    public Stamp stamp() {
        return database
                .query("SELECT world, number FROM stamp", row -> new Stamp(row.getLong(1), row.getLong(2)))
                .stream()
                .findFirst()
                .orElse(Stamp.NONE);
    }

    private long idOfShape(String shape) {
        database.update("INSERT OR IGNORE INTO shapes (text) VALUES (?)", shape);
        return database.query("SELECT id FROM shapes WHERE text = ?", row -> row.getLong(1), shape)
                .get(0);
    }

    private Map<Long, String> shapes() {
        Map<Long, String> shapes = new HashMap<>();
        database.query("SELECT id, text FROM shapes", row -> Map.entry(row.getLong(1), row.getString(2)))
                .forEach(shape -> shapes.put(shape.getKey(), shape.getValue()));
        return shapes;
    }

    /** The next characters that are on disk; empty after the last. Ids start at 1. */
    public List<Row> rowsAfter(long id) {
        Map<Long, String> shapes = shapes();
        return database.query(
                "SELECT id, player, name, data, shape FROM characters WHERE id > ? ORDER BY id LIMIT ?",
                row -> new Row(
                        row.getLong(1),
                        new Save(row.getString(2), row.getString(3), row.getString(4), shapes.get(row.getLong(5)))),
                id,
                PAGE_ROWS);
    }

    /** Gives rows this shape, all together. One that has been saved since it was read is left as it is. */
    public void reshape(List<Reshaped> rows, String shape) {
        database.transaction(() -> {
            long id = idOfShape(shape);
            for (Reshaped row : rows) {
                if (row.data() == null) {
                    database.update("UPDATE characters SET shape = ? WHERE id = ?", id, row.id());
                } else {
                    database.update(
                            "UPDATE characters SET shape = ?1, data = ?2 WHERE id = ?3 AND shape IS NOT ?1",
                            id,
                            row.data(),
                            row.id());
                }
            }
        });
    }

    /** Deletes the shapes that no row has any longer. */
    public void forgetUnusedShapes() {
        database.update("DELETE FROM shapes WHERE id NOT IN (SELECT shape FROM characters WHERE shape IS NOT NULL"
                + " UNION SELECT shape FROM world WHERE shape IS NOT NULL)");
    }

    /** The saves that wait for the disk. */
    public synchronized List<Save> unwritten() {
        return changes().filter(change -> !change.deletes()).map(Change::save).toList();
    }

    /** The keys of the rows that the next {@link #write} replaces or deletes. */
    public synchronized Set<List<String>> superseded() {
        return changes().map(change -> change.save().key()).collect(Collectors.toSet());
    }

    private Stream<Change> changes() {
        return unwritten.values().stream().flatMap(changes -> changes.values().stream());
    }

    private synchronized void forget(List<Change> written, @Nullable Stamp stamp) {
        for (Change change : written) {
            List<String> key = change.save().key();
            unwritten.computeIfPresent(key.get(0), (owner, changes) -> {
                changes.remove(key.get(1), change);
                return changes.isEmpty() ? null : changes;
            });
        }
        if (Objects.equals(stamp, unwrittenStamp)) {
            unwrittenStamp = null;
        }
    }

    @Override
    public List<Save> load(String player) {
        String key = Names.key(player);
        return latest(
                key,
                database.query(
                        "SELECT name, data, text FROM characters LEFT JOIN shapes ON shapes.id = shape WHERE player = ? ORDER BY characters.id",
                        row -> new Save(player, row.getString(1), row.getString(2), row.getString(3)),
                        key));
    }

    @Override
    public List<Save> loadWorld() {
        Map<Long, String> shapes = shapes();
        return latest(
                "",
                database.query(
                        "SELECT key, data, shape FROM world ORDER BY key",
                        row -> Save.ofWorld(row.getString(1), row.getString(2), shapes.get(row.getLong(3)))));
    }

    private synchronized List<Save> latest(String owner, List<Save> stored) {
        Map<String, Save> saves = new LinkedHashMap<>();
        stored.forEach(save -> saves.put(save.key().get(1), save));
        unwritten
                .getOrDefault(owner, Map.of())
                .forEach((key, change) -> saves.compute(key, (same, old) -> change.deletes() ? null : change.save()));
        return List.copyOf(saves.values());
    }
}
