package dev.lanyard.storage.database;

import java.util.List;

/**
 * One kind of database.
 *
 * @param applicationId marks a file as this kind
 * @param migrations the nth takes a database from version n to n + 1; never change one that has been released
 */
record DatabaseSchema(String name, int applicationId, List<List<String>> migrations) {
    static final DatabaseSchema ACCOUNTS = new DatabaseSchema(
            "accounts",
            0x4C594143,
            List.of(List.of(
                    "CREATE TABLE accounts (key TEXT PRIMARY KEY, name TEXT NOT NULL, password TEXT NOT NULL, created INTEGER NOT NULL)",
                    "CREATE TABLE tokens (digest TEXT PRIMARY KEY, account TEXT NOT NULL, expires INTEGER NOT NULL)",
                    "CREATE INDEX tokens_by_account ON tokens (account)",
                    "CREATE TABLE bans (address INTEGER NOT NULL, key TEXT NOT NULL, target TEXT NOT NULL, reason TEXT NOT NULL,"
                            + " created INTEGER NOT NULL, PRIMARY KEY (address, key))")));

    static final DatabaseSchema SAVES = new DatabaseSchema(
            "saves",
            0x4C595356,
            List.of(
                    List.of(
                            "CREATE TABLE characters (id INTEGER PRIMARY KEY, player TEXT NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL,"
                                    + " data TEXT NOT NULL, saved INTEGER NOT NULL, UNIQUE (player, key))"),
                    List.of(
                            "CREATE TABLE shapes (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE)",
                            "ALTER TABLE characters ADD shape INTEGER REFERENCES shapes (id)",
                            "CREATE TABLE world (key TEXT PRIMARY KEY, data TEXT NOT NULL, saved INTEGER NOT NULL,"
                                    + " shape INTEGER REFERENCES shapes (id))",
                            "CREATE TABLE stamp (id INTEGER PRIMARY KEY CHECK (id = 1), world INTEGER NOT NULL, number INTEGER NOT NULL)",
                            "CREATE TABLE kept (id INTEGER PRIMARY KEY, player TEXT NOT NULL, name TEXT NOT NULL,"
                                    + " data TEXT NOT NULL, saved INTEGER NOT NULL)",
                            // Nothing says what a row without a shape holds, so it is never overwritten without a copy.
                            "CREATE TRIGGER keep_unshaped BEFORE UPDATE OF data ON characters WHEN old.shape IS NULL BEGIN"
                                    + " INSERT INTO kept (player, name, data, saved) VALUES (old.player, old.name, old.data, old.saved); END")));
}
