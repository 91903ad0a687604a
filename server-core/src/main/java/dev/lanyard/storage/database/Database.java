package dev.lanyard.storage.database;

import dev.lanyard.files.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;

/**
 * One SQLite file. It is created by the first write, so a server that stores nothing never loads SQLite. A file that
 * is damaged, foreign or newer is refused before anything is written to it.
 */
final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);

    private final Path file;
    private final DatabaseSchema schema;
    private @Nullable Connection connection;
    private @Nullable OpenFiles files;
    private boolean inTransaction;

    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Hears that a file is sound, before anything in it is changed. */
    interface Inspected {
        void accept(boolean migrating);
    }

    Database(Path file, DatabaseSchema schema) {
        this.file = file.toAbsolutePath();
        this.schema = schema;
    }

    Path file() {
        return file;
    }

    /** Opens and checks the file, if there is one. */
    void check(Inspected inspected) {
        try {
            if (exists()) {
                open(inspected);
            }
        } catch (SQLException | IOException e) {
            throw failure("read", e);
        }
    }

    <T> List<T> query(String sql, Row<T> reader, Object... values) {
        try {
            return exists() ? rows(open(), sql, reader, values) : List.of();
        } catch (SQLException | IOException e) {
            throw failure("read", e);
        }
    }

    /** Lends the connection, if there is a file. */
    void read(Consumer<Connection> reader) {
        keepFiles();
        try {
            if (exists()) {
                reader.accept(open());
            }
        } catch (SQLException | IOException e) {
            throw failure("read", e);
        }
    }

    /** Lends another thread a connection that sees the file as it is now, whatever is written meanwhile. */
    CompletableFuture<@Nullable Void> readSnapshot(Consumer<Connection> reader, Executor thread) {
        try {
            Connection snapshot = Sqlite.connect(file);
            try {
                execute(snapshot, "BEGIN");
                number(snapshot, "SELECT count(*) FROM sqlite_schema");
            } catch (SQLException e) {
                snapshot.close();
                throw e;
            }
            return CompletableFuture.runAsync(() -> reader.accept(snapshot), thread)
                    .whenComplete((done, failure) -> close(snapshot));
        } catch (SQLException e) {
            return CompletableFuture.failedFuture(failure("read", e));
        }
    }

    /** Returns how many rows changed. */
    int update(String sql, Object... values) {
        keepFiles();
        try {
            int changed = execute(open(), sql, values);
            keepFiles();
            return changed;
        } catch (SQLException | IOException e) {
            if (e instanceof SQLException refusal && refusal.getErrorCode() == SQLiteErrorCode.SQLITE_READONLY.code) {
                // Only a new connection notices that the file has become writable.
                close();
            }
            throw failure("written", e);
        }
    }

    /** Everything that the work writes is on disk when this returns, and none of it without the rest if this throws. */
    void transaction(Runnable work) {
        keepFiles();
        inTransaction = true;
        try {
            update("BEGIN IMMEDIATE");
            work.run();
            update("COMMIT");
        } catch (RuntimeException | Error e) {
            rollBack(e);
            throw e;
        } finally {
            inTransaction = false;
        }
        keepFiles();
    }

    private void rollBack(Throwable cause) {
        try {
            if (connection != null) {
                execute(connection, "ROLLBACK");
            }
        } catch (SQLException e) {
            // After an I/O error SQLite may have rolled back by itself.
            cause.addSuppressed(e);
        }
    }

    /** Makes again what someone has removed of the open files. */
    void keepFiles() {
        try {
            if (connection != null && files != null && !inTransaction && !files.areInPlace()) {
                files.recover(connection);
                connection = null;
                open();
            }
        } catch (SQLException | IOException e) {
            throw failure("made again after its removal", e);
        }
    }

    /** An empty file, which a first write that failed leaves behind, has nothing to read. */
    private boolean exists() throws IOException {
        return connection != null || (!Files.notExists(file) && Files.size(file) > 0);
    }

    private Connection open() throws SQLException, IOException {
        return open(migrating -> {});
    }

    private Connection open(Inspected inspected) throws SQLException, IOException {
        if (connection != null) {
            return connection;
        }
        OwnerOnly.createDirectories(file.resolveSibling(""));
        OwnerOnly.createFile(file);
        Sqlite.filesBeside(file).forEach(OwnerOnly::restrict);
        Connection opened = Sqlite.connect(file);
        try {
            int version = inspect(opened);
            rows(opened, "PRAGMA journal_mode = WAL", row -> true);
            execute(opened, "PRAGMA synchronous = FULL");
            // On a Mac, an ordinary sync leaves the data in the drive's cache.
            execute(opened, "PRAGMA fullfsync = ON");
            boolean migrating = version < schema.migrations().size();
            if (number(opened, "SELECT count(*) FROM sqlite_schema") > 0) {
                inspected.accept(migrating);
            }
            if (migrating) {
                migrate(opened);
            }
            files = new OpenFiles(file);
        } catch (SQLException | IOException | RuntimeException | Error e) {
            opened.close();
            throw e;
        }
        connection = opened;
        return opened;
    }

    /** Returns the file's version. */
    private int inspect(Connection opened) throws SQLException {
        String verdict =
                rows(opened, "PRAGMA quick_check(1)", row -> row.getString(1)).get(0);
        if (!verdict.equals("ok")) {
            throw new StoreException(file + " is damaged (" + verdict.replace('\n', ' ') + ").", null);
        }
        int version = number(opened, "PRAGMA user_version");
        if (number(opened, "SELECT count(*) FROM sqlite_schema") > 0
                && number(opened, "PRAGMA application_id") != schema.applicationId()) {
            throw new StoreException(file + " is not one of Lanyard's " + schema.name() + " databases.", null);
        }
        if (version > schema.migrations().size()) {
            throw new StoreException(
                    file + " is from a newer Lanyard: it has version " + version + ", and this one reads up to "
                            + schema.migrations().size() + ".",
                    null);
        }
        return version;
    }

    private void migrate(Connection opened) throws SQLException {
        execute(opened, "BEGIN IMMEDIATE");
        // Read again under the lock: a game that shares the file may have been first.
        for (int version = number(opened, "PRAGMA user_version");
                version < schema.migrations().size();
                version++) {
            for (String statement : schema.migrations().get(version)) {
                execute(opened, statement);
            }
            execute(opened, "PRAGMA user_version = " + (version + 1));
        }
        execute(opened, "PRAGMA application_id = " + schema.applicationId());
        execute(opened, "COMMIT");
    }

    private static int number(Connection opened, String sql) throws SQLException {
        return rows(opened, sql, row -> row.getInt(1)).get(0);
    }

    static <T> List<T> rows(Connection opened, String sql, Row<T> reader, Object... values) throws SQLException {
        try (PreparedStatement statement = opened.prepareStatement(sql)) {
            bind(statement, values);
            List<T> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    rows.add(reader.read(result));
                }
            }
            return rows;
        }
    }

    private static int execute(Connection opened, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = opened.prepareStatement(sql)) {
            bind(statement, values);
            return statement.executeUpdate();
        }
    }

    private static void bind(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
    }

    private StoreException failure(String verb, Exception cause) {
        return StoreException.because(file + " cannot be " + verb, cause);
    }

    @Override
    public void close() {
        try {
            keepFiles();
        } catch (StoreException e) {
            LOG.error(e.getMessage());
        }
        if (connection != null) {
            close(connection);
            connection = null;
        }
    }

    private void close(Connection opened) {
        try {
            opened.close();
        } catch (SQLException e) {
            LOG.warn("{} did not close cleanly: {}", file, e.getMessage());
        }
    }
}
