package dev.lanyard.storage.database;

import dev.lanyard.link.control.Daemons;
import dev.lanyard.wire.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Searches the saves that are on disk, on a connection and a thread of its own, so that no login waits for it. */
public final class SaveSearch {
    /** Of the saved world, only the game's own state objects are listed. */
    private static final String QUERY = """
            SELECT player, name, saved, length(data), substr(data, max(1, instr(lower(data), lower(?2)) - 30), 160) FROM (
                SELECT '' AS player, key AS name, saved, data, instr(lower(key), lower(?2)) > 0 AS named FROM world
                    WHERE shape IS NOT NULL AND key NOT LIKE 'Rooms/%/Timers/%'
                UNION ALL
                SELECT player, name, saved, data,
                    (instr(player, ?1) > 0 OR instr(key, ?1) > 0) + (player = ?1 OR key = ?1) FROM characters)
            WHERE named OR instr(lower(data), lower(?2))
            ORDER BY named DESC, name LIKE 'Game/%' AND player = '' DESC, saved DESC, player, name LIMIT ?3""";

    private final Database database;

    /**
     * A save that was found.
     *
     * @param player empty for a part of the saved world; otherwise the key of the name
     * @param saved milliseconds since the epoch
     * @param excerpt its JSON around the match
     */
    public record Match(String player, String character, long saved, long length, String excerpt) {}

    SaveSearch(Database database) {
        this.database = database;
    }

    /** On the store's thread: those with the text in their names, then those with it in their data; the newest first. */
    public CompletableFuture<List<Match>> find(String text, int limit) {
        if (database.query("SELECT 1", row -> true).isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        List<Match> found = new ArrayList<>();
        return database.readSnapshot(
                        snapshot -> found.addAll(find(snapshot, text, limit)),
                        work -> Daemons.start("search", work::run))
                .thenApply(done -> found);
    }

    private static List<Match> find(Connection snapshot, String text, int limit) {
        try {
            return Database.rows(
                    snapshot,
                    QUERY,
                    row -> new Match(
                            row.getString(1), row.getString(2), row.getLong(3), row.getLong(4), row.getString(5)),
                    Names.key(text),
                    text,
                    limit);
        } catch (SQLException e) {
            throw StoreException.because("The saves cannot be searched", e);
        }
    }
}
