package dev.lanyard.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.Ban;
import dev.lanyard.wire.Names;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Registered names, their tokens, and bans. Several games can use one file at once. */
public final class Accounts {
    /** Enough for all of a player's devices; the oldest go first. */
    private static final int TOKENS_PER_ACCOUNT = 16;

    private final Database database;
    private final InstantSource clock;

    Accounts(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    /** The hash of this name's password, if it is registered. */
    public Optional<String> passwordOf(String name) {
        return database
                .query("SELECT password FROM accounts WHERE key = ?", row -> row.getString(1), Names.key(name))
                .stream()
                .findFirst();
    }

    /** Creates an account, unless the name has one. */
    public boolean register(String name, String hash) {
        return database.update(
                        "INSERT OR IGNORE INTO accounts VALUES (?, ?, ?, ?)",
                        Names.key(name),
                        name,
                        hash,
                        clock.millis())
                == 1;
    }

    /** Changes a password, and revokes what the old one earned. */
    public void setPassword(String name, String hash) {
        database.transaction(() -> {
            database.update("UPDATE accounts SET password = ? WHERE key = ?", hash, Names.key(name));
            revokeTokens(name);
        });
    }

    public void addToken(String name, String token, long expires) {
        String key = Names.key(name);
        database.transaction(() -> {
            database.update("INSERT INTO tokens VALUES (?, ?, ?)", digest(token), key, expires);
            database.update(
                    "DELETE FROM tokens WHERE account = ? AND rowid NOT IN"
                            + " (SELECT rowid FROM tokens WHERE account = ? ORDER BY rowid DESC LIMIT ?)",
                    key,
                    key,
                    TOKENS_PER_ACCOUNT);
        });
    }

    public boolean hasToken(String name, String token) {
        return !database.query(
                        "SELECT 1 FROM tokens WHERE digest = ? AND account = ? AND expires > ?",
                        row -> true,
                        digest(token),
                        Names.key(name),
                        clock.millis())
                .isEmpty();
    }

    public void revokeTokens(String name) {
        if (passwordOf(name).isPresent()) {
            database.update("DELETE FROM tokens WHERE account = ?", Names.key(name));
        }
    }

    /** Bans a name, whose tokens go with it, or an address in its usual spelling. */
    public void ban(String target, boolean address, String reason) {
        database.transaction(() -> {
            database.update(
                    "INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?, ?)",
                    address,
                    Names.key(target),
                    target,
                    reason,
                    clock.millis());
            if (!address) {
                revokeTokens(target);
            }
        });
    }

    /** Says whether there was such a ban. */
    public boolean unban(String target) {
        return database.update("DELETE FROM bans WHERE key = ?", Names.key(target)) > 0;
    }

    public Optional<Ban> banOn(String name, String address) {
        return bans("WHERE (address = 0 AND key = ?) OR (address = 1 AND key = ?)", Names.key(name), address).stream()
                .findFirst();
    }

    public List<Ban> bans() {
        return bans("ORDER BY created");
    }

    private List<Ban> bans(String clause, Object... values) {
        return database.query(
                "SELECT target, address, reason, created FROM bans " + clause,
                row -> new Ban(row.getString(1), row.getBoolean(2), row.getString(3), row.getLong(4)),
                values);
    }

    /** Only digests are stored, so a copy of the file logs nobody in. */
    public static String digest(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("Every Java has SHA-256.", e);
        }
    }
}
