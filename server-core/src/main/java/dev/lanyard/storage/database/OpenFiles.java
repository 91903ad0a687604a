package dev.lanyard.storage.database;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.lanyard.files.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files that a connection has open. On Unix it goes on using them after someone has removed them, and what it wrote
 * would vanish when it closed.
 */
final class OpenFiles {
    private static final Logger LOG = LoggerFactory.getLogger(OpenFiles.class);

    private final Path database;
    private final Map<Path, Optional<Object>> identities = new HashMap<>();

    OpenFiles(Path database) throws IOException {
        this.database = database;
        identities.put(database, identity(database));
        for (Path file : Sqlite.filesBeside(database)) {
            identities.put(file, identity(file));
        }
    }

    boolean areInPlace() throws IOException {
        for (Path file : identities.keySet()) {
            if (!isInPlace(file)) {
                return false;
            }
        }
        return true;
    }

    /** Gets all that the connection sees into a file that has a name, and only then closes it. */
    void recover(Connection connection) throws SQLException, IOException {
        if (isInPlace(database)) {
            emptyLog(connection);
            connection.close();
            LOG.warn("A file beside {} was removed while it was open. It has been made again.", database);
            return;
        }
        OwnerOnly.createDirectories(database.resolveSibling(""));
        // Another game that shares the file may be doing the same.
        Path copy = Path.of(database + "." + ProcessHandle.current().pid() + ".part");
        Sqlite.copy(connection, copy);
        // SQLite would apply the old log to the new file.
        for (Path file : Sqlite.filesBeside(database)) {
            if (isInPlace(file)) {
                Files.deleteIfExists(file);
            }
        }
        if (database.toFile().length() == 0) {
            Files.move(copy, database, ATOMIC_MOVE);
            LOG.warn("{} was removed while it was open. It has been made again, with all that it held.", database);
        } else {
            Path kept = Files.move(copy, Path.of(database + ".replaced-" + System.currentTimeMillis()));
            LOG.warn("{} was replaced while it was open. The new file is used; the old is kept as {}", database, kept);
        }
        connection.close();
    }

    private static void emptyLog(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("PRAGMA wal_checkpoint(TRUNCATE)")) {
            if (result.next() && result.getBoolean("busy")) {
                throw new SQLException("another connection is still reading its log");
            }
        }
    }

    private boolean isInPlace(Path file) throws IOException {
        return identity(file).equals(identities.get(file));
    }

    private static Optional<Object> identity(Path file) throws IOException {
        try {
            // Windows has no keys, and lets nobody remove an open database.
            return Optional.of(Objects.requireNonNullElse(
                    Files.readAttributes(file, BasicFileAttributes.class).fileKey(), file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }
}
