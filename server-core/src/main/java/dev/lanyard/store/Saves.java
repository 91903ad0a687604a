package dev.lanyard.store;

import dev.lanyard.wire.Names;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Saved characters. Whatever has not reached the disk is written with everything after it, in one transaction, so a
 * group of saves is never split, not even by a failure and a retry.
 */
public final class Saves {
    private final Database database;
    private final InstantSource clock;

    /** By player key, then by character key. Guarded by this. */
    private final Map<String, Map<String, Save>> unwritten = new LinkedHashMap<>();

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
        database.transaction(() -> saves.forEach(save -> database.update(
                "INSERT INTO characters (player, key, name, data, saved) VALUES (?, ?, ?, ?, ?)"
                        + " ON CONFLICT (player, key) DO UPDATE SET data = excluded.data, saved = excluded.saved",
                Names.key(save.player()),
                Names.key(save.character()),
                save.character(),
                save.data(),
                clock.millis())));
        forget(saves);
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
                        "SELECT name, data FROM characters WHERE player = ? ORDER BY id",
                        row -> new Save(player, row.getString(1), row.getString(2)),
                        key)
                .forEach(save -> characters.put(Names.key(save.character()), save));
        synchronized (this) {
            characters.putAll(unwritten.getOrDefault(key, Map.of()));
        }
        return List.copyOf(characters.values());
    }
}
