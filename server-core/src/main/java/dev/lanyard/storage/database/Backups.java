package dev.lanyard.storage.database;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.lanyard.admin.Backup;
import dev.lanyard.files.OwnerOnly;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The copies of a data folder's saves. Each is a whole database, named for when and why it was made. */
public final class Backups {
    static final String START = "start";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String SUFFIX = ".db";
    private static final int MAX_REASON = 40;

    /** A backup never takes the last of the disk, which saving needs for its log. */
    private static final long SPARE_BYTES = 4 << 20;

    /** The coarsest file times, FAT's. A file that changes again within this may keep its time. */
    private static final long FILE_TIME_MILLIS = 2000;

    private final Path saves;
    private final Path folder;
    private final InstantSource clock;

    public Backups(Path data, InstantSource clock) {
        saves = data.resolve(Store.SAVES_FILE).toAbsolutePath();
        folder = saves.resolveSibling("backups");
        this.clock = clock;
    }

    /** Oldest first. Files that someone has renamed or put there are among them, and are never removed. */
    public List<Backup> list() {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(file -> file.endsWith(SUFFIX))
                .map(file -> describe(file.substring(0, file.length() - SUFFIX.length())))
                .sorted(Comparator.comparingLong(Backup::time).thenComparing(Backup::name))
                .toList();
    }

    /**
     * Puts a backup in the place of the saves, which no process may have open. They are copied first as the files that
     * they are, since they may be damaged.
     *
     * @param name one from the {@link #list}
     * @return what has been done, as a sentence
     * @throws StoreException if that cannot be done
     */
    public String restore(String name) {
        Path next = Path.of(saves + ".part");
        try {
            copyWithLog(file(name), next);
            String done = "Restored " + name + ".";
            if (Files.exists(saves)) {
                String present = newName("before restore");
                copyWithLog(saves, partial());
                moveWithLog(partial(), file(present));
                done += " The saves that it replaced are the backup " + present + ".";
            }
            moveWithLog(next, saves);
            return done;
        } catch (IOException e) {
            throw StoreException.because("The backup " + name + " could not be restored", e);
        } finally {
            delete(next);
            delete(partial());
        }
    }

    /** When the saves last changed, if a later change would show in that. A backup has it as its own file's time. */
    long lastChange() {
        File log = Sqlite.wal(saves).toFile();
        long changed = Math.max(saves.toFile().lastModified(), log.length() == 0 ? 0 : log.lastModified());
        return Math.abs(System.currentTimeMillis() - changed) < FILE_TIME_MILLIS ? changed - FILE_TIME_MILLIS : changed;
    }

    /** Whether there is a backup of the saves as they were after this {@link #lastChange}. */
    boolean has(long change) {
        return list().stream().anyMatch(backup -> file(backup.name()).toFile().lastModified() == change);
    }

    /** Copies what the connection sees, unless the newest backup is the same, and thins the older ones. */
    synchronized void add(Connection source, long change, String reason, long maxBytes) {
        try {
            long needed = size(saves) + SPARE_BYTES;
            if (Files.getFileStore(OwnerOnly.createDirectories(folder)).getUsableSpace() < needed) {
                throw new IOException("the disk has less than " + (needed >> 20) + " MB free");
            }
            Sqlite.copy(source, partial());
            String name = keep(reason);
            var unused = file(name).toFile().setLastModified(change);
            List<Backup> others =
                    own().filter(backup -> !backup.name().equals(name)).toList();
            Thinning.surplus(others, describe(name), maxBytes, backup -> isFromStart(backup.name()))
                    .forEach(backup -> delete(file(backup.name())));
        } catch (IOException | SQLException e) {
            throw StoreException.because("The saves could not be backed up into " + folder, e);
        } finally {
            delete(partial());
        }
    }

    /** Names the copy that has just been made. Of two that are the same, the one with the more telling name stays. */
    private String keep(String reason) throws IOException {
        String newest = own().reduce((older, newer) -> newer).map(Backup::name).orElse(null);
        boolean same =
                newest != null && Files.mismatch(partial(), file(newest)) < 0 && size(file(newest)) == size(partial());
        if (newest != null && same && (reason.equals(START) || !isFromStart(newest))) {
            return newest;
        }
        String name = newName(reason);
        moveWithLog(partial(), file(name));
        if (newest != null && same) {
            delete(file(newest));
        }
        return name;
    }

    private Stream<Backup> own() {
        return list().stream().filter(backup -> timeIn(backup.name()).isPresent());
    }

    private String newName(String reason) {
        Set<Long> taken = list().stream().map(Backup::time).collect(Collectors.toSet());
        long second = clock.instant().getEpochSecond();
        while (taken.contains(second * 1000)) {
            second++;
        }
        String words = reason.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        return (TIME.format(Instant.ofEpochSecond(second)) + "-"
                        + words.substring(0, Math.min(words.length(), MAX_REASON)))
                .replace("--", "-")
                .replaceFirst("-$", "");
    }

    private static boolean isFromStart(String name) {
        return name.endsWith("Z-" + START);
    }

    private Backup describe(String name) {
        return new Backup(name, timeIn(name).orElseGet(file(name).toFile()::lastModified), size(file(name)));
    }

    private static Optional<Long> timeIn(String name) {
        try {
            return Optional.of(TIME.parse(name.split("-", 2)[0], Instant::from).toEpochMilli());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private Path file(String name) {
        return folder.resolve(name + SUFFIX);
    }

    private Path partial() {
        return folder.resolve("backup.part");
    }

    private static long size(Path database) {
        return database.toFile().length() + Sqlite.wal(database).toFile().length();
    }

    /** After a crash, the latest saves are in the log alone. */
    private static void copyWithLog(Path database, Path target) throws IOException {
        delete(target);
        copy(database, target);
        if (Sqlite.wal(database).toFile().length() > 0) {
            copy(Sqlite.wal(database), Sqlite.wal(target));
        }
    }

    private static void copy(Path file, Path target) throws IOException {
        try (FileChannel out = FileChannel.open(OwnerOnly.createFile(target), StandardOpenOption.WRITE)) {
            Files.copy(file, Channels.newOutputStream(out));
            out.force(true);
        }
        Files.setLastModifiedTime(target, Files.getLastModifiedTime(file));
    }

    private static void moveWithLog(Path database, Path target) throws IOException {
        for (Path stale : Sqlite.filesBeside(target)) {
            Files.deleteIfExists(stale);
        }
        Files.move(database, target, ATOMIC_MOVE);
        if (Files.exists(Sqlite.wal(database))) {
            Files.move(Sqlite.wal(database), Sqlite.wal(target), ATOMIC_MOVE);
        }
    }

    private static void delete(Path database) {
        FileUtils.deleteQuietly(database.toFile());
        Sqlite.filesBeside(database).forEach(file -> FileUtils.deleteQuietly(file.toFile()));
    }
}
