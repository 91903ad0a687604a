package dev.lanyard.storage.database;

import dev.lanyard.files.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteJDBCLoader;

/** What is particular to SQLite and its driver: the native library, the files beside a database, and whole copies. */
final class Sqlite {
    /** How long to wait for another program, such as a game that shares the accounts, to finish writing. */
    private static final int BUSY_MILLIS = 3000;

    /** Null once the library is loaded, or if the driver is left to choose. */
    private static @Nullable Path libraryFolder;

    private Sqlite() {}

    static synchronized void unpackLibraryIn(Path folder) {
        libraryFolder = folder;
        FileUtils.deleteQuietly(folder.toFile());
        System.setProperty("org.sqlite.tmpdir", folder.toString());
    }

    /** The driver remembers a failure to load for good, unless the loader has been called directly. */
    private static synchronized void loadLibrary() throws SQLException {
        Path folder = libraryFolder;
        if (folder == null) {
            return;
        }
        try {
            FileUtils.cleanDirectory(OwnerOnly.createDirectories(folder).toFile());
            SQLiteJDBCLoader.initialize();
            libraryFolder = null;
        } catch (Exception e) {
            throw new SQLException(
                    "SQLite's library could not be unpacked into " + folder + " and loaded; the disk may be full", e);
        }
    }

    static Connection connect(Path file) throws SQLException {
        loadLibrary();
        Properties options = new Properties();
        options.setProperty("busy_timeout", String.valueOf(BUSY_MILLIS));
        return JDBC.createConnection("jdbc:sqlite:" + file.toUri(), options);
    }

    /** The write-ahead log, which holds the latest commits. */
    static Path wal(Path database) {
        return Path.of(database + "-wal");
    }

    /** The log and its index. */
    static List<Path> filesBeside(Path database) {
        return List.of(wal(database), Path.of(database + "-shm"));
    }

    /** Writes what the connection sees into a new file, which is on disk when this returns, and gone if it throws. */
    static void copy(Connection source, Path target) throws SQLException, IOException {
        Files.deleteIfExists(target);
        OwnerOnly.createFile(target);
        int result = source.unwrap(SQLiteConnection.class).getDatabase().backup("main", target.toString(), null);
        if (result != SQLiteErrorCode.SQLITE_OK.code) {
            Files.deleteIfExists(target);
            throw new SQLException(SQLiteErrorCode.getErrorCode(result).toString());
        }
    }
}
