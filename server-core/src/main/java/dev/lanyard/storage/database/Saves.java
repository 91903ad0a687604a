package dev.lanyard.storage.database;

import dev.lanyard.wire.Names;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Saved characters. Whatever has not reached the disk is written with everything after it, in one transaction, so a
 * group of saves is never split, not even by a failure and a retry.
 */
public final class Saves {
    private static final int PAGE_ROWS = 100;

    private final Database database;
    private final InstantSource clock;

    /** By player key, then by character key. Guarded by this. */
    private final Map<String, Map<String, Save>> unwritten = new LinkedHashMap<>();

    public record Row(long id, Save save) {}

    /** {@code data} is null where the row's own is as good in the new shape. */
    public record Reshaped(long id, @Nullable String data) {}

    Saves(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** Takes a group for the next {@link #write}. Any thread may call it, and it never waits for the disk. */
    public synchronized void add(List<Save> group) {
        for (Save save : group) {
            unwritten
                    .computeIfAbsent(Names.key(save.player()), key -> new LinkedHashMap<>())
                    .put(Names.key(save.character()), save);
        }
    }

    /** Returns when all that was added before the call is on disk. */
    public void write() {
        List<Save> saves = unwritten();
        if (saves.isEmpty()) {
            return;
        }
        database.transaction(() -> {
            Map<String, Long> shapes = new HashMap<>();
            saves.forEach(save -> database.update(
                    "INSERT INTO characters (player, key, name, data, saved, shape) VALUES (?, ?, ?, ?, ?, nullif(?, 0))"
                            + " ON CONFLICT (player, key) DO UPDATE"
                            + " SET data = excluded.data, saved = excluded.saved, shape = excluded.shape",
                    Names.key(save.player()),
                    Names.key(save.character()),
                    save.character(),
                    save.data(),
                    clock.millis(),
                    save.shape() == null ? 0 : shapes.computeIfAbsent(save.shape(), this::idOfShape)));
        });
        forget(saves);
    }

    private long idOfShape(String shape) {
        database.update("INSERT OR IGNORE INTO shapes (text) VALUES (?)", shape);
        return database.query("SELECT id FROM shapes WHERE text = ?", row -> row.getLong(1), shape)
                .get(0);
    }

    /** The next rows that are on disk; empty after the last. Ids start at 1. */
    public List<Row> rowsAfter(long id) {
        Map<Long, String> shapes = new HashMap<>();
        database.query("SELECT id, text FROM shapes", row -> Map.entry(row.getLong(1), row.getString(2)))
                .forEach(shape -> shapes.put(shape.getKey(), shape.getValue()));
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
        database.update("DELETE FROM shapes WHERE id NOT IN (SELECT shape FROM characters WHERE shape IS NOT NULL)");
    }

    public synchronized List<Save> unwritten() {
        return unwritten.values().stream()
                .flatMap(characters -> characters.values().stream())
                .toList();
    }

    private synchronized void forget(List<Save> written) {
        for (Save save : written) {
            unwritten.computeIfPresent(Names.key(save.player()), (key, characters) -> {
                characters.remove(Names.key(save.character()), save);
                return characters.isEmpty() ? null : characters;
            });
        }
    }

    /** A player's characters, oldest first, with the latest data whether or not it has been written. */
    public List<Save> load(String player) {
        String key = Names.key(player);
        Map<String, Save> characters = new LinkedHashMap<>();
        database.query(
                        "SELECT name, data, text FROM characters LEFT JOIN shapes ON shapes.id = shape WHERE player = ? ORDER BY characters.id",
                        row -> new Save(player, row.getString(1), row.getString(2), row.getString(3)),
                        key)
                .forEach(save -> characters.put(Names.key(save.character()), save));
        synchronized (this) {
            characters.putAll(unwritten.getOrDefault(key, Map.of()));
        }
        return List.copyOf(characters.values());
    }
}
