package dev.lanyard.supervisor.data;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Server;
import dev.lanyard.files.OwnerOnly;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsException;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.supervisor.endpoint.AdminEndpoint;
import dev.lanyard.supervisor.host.UserFolder;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Locks a server's data folder and opens the endpoint for {@code lanyard ctl}. If someone removes the lock, the
 * endpoint's file, the log file or the folder itself, it makes them again.
 */
public final class DataFolder implements Closeable {
    private static final Duration LOOK = Duration.ofMillis(200);

    private final Launch launch;
    private final SupervisorLoop loop;
    private final MergedLog log;
    private final Supplier<Phase> phase;
    private @Nullable FolderLock lock;
    private @Nullable AdminEndpoint endpoint;
    private boolean watching;
    private boolean closed;

    /** Whether the last look found the lock gone. The next one acts, so as not to write into a folder that is being deleted. */
    private boolean lockMissed;

    private boolean failing;
    private List<String> alerts = List.of();

    /** The settings file as last seen, which is put back if it goes with the folder; it may hold a password. */
    private byte @Nullable [] settings;

    private long settingsModified;

    public DataFolder(Launch launch, SupervisorLoop loop, MergedLog log, Supplier<Phase> phase) {
        this.launch = launch;
        this.loop = loop;
        this.log = log;
        this.phase = phase;
    }

    /** What the host should know about saves that may be this game's. */
    public synchronized List<String> alerts() {
        return alerts;
    }

    /**
     * Call it before each start.
     *
     * @throws ProblemException if the folder cannot be used
     */
    public synchronized void claim() {
        if (launch.runs(Role.GAME)) {
            refuseShares();
        }
        relock();
    }

    private void refuseShares() {
        refuseShare(launch.data());
        try {
            String accounts = SettingsFile.read(launch.settingsFile())
                    .with(launch.overrides())
                    .get(Keys.ACCOUNTS_FILE);
            if (!accounts.equals(Keys.ACCOUNTS_FILE.defaultValue())) {
                NetworkShares.refuse(
                        "The accounts file",
                        launch.data().resolve(accounts),
                        "Set " + Keys.ACCOUNTS_FILE.key() + " to a file on this machine.");
            }
        } catch (SettingsException wrong) {
            // The start refuses these itself.
        }
    }

    static void refuseShare(Path data) {
        NetworkShares.refuse(
                "The data folder",
                data,
                "Choose a folder on this machine with --data or LANYARD_HOME, and move any saves there.");
    }

    /** Does what a start need not wait for. Call it after {@link #claim}, while the children's JVMs start. */
    public synchronized void open(Server server, boolean endsWithServer) {
        try {
            if (endpoint == null) {
                endpoint = AdminEndpoint.open(server, launch.data(), UserFolder.path(), endsWithServer);
            }
        } catch (IOException e) {
            warn("lanyard status and lanyard ctl will not reach this server (" + e + ").");
        }
        try {
            if (Files.notExists(launch.settingsFile())) {
                SettingsFile.write(launch.settingsFile(), Settings.DEFAULTS);
            }
            noteSettings();
            List<Path> open = DataPermissions.restrict(launch.data(), UserFolder.holds(launch.data()));
            if (!open.isEmpty()) {
                warn("Other users of this machine may be able to read " + open.get(0)
                        + ", whose permissions cannot be changed.");
            }
        } catch (IOException e) {
            warn("The data folder cannot be read (" + e + ").");
        } catch (SettingsException e) {
            warn(String.valueOf(e.getMessage()));
        }
        if (!watching) {
            watching = true;
            tieToGame();
            loop.after(LOOK, this::look);
        }
    }

    /** Notes where the game is, so that its data folder can follow it, unless that was named for this run alone. */
    private void tieToGame() {
        if (launch.isBundled()) {
            return;
        }
        DataChoice choice = new DataChoice(UserFolder.games(), launch.game());
        if (!choice.data().equals(launch.data())) {
            return;
        }
        if (choice.own != null && !choice.own.game().equals(launch.game())) {
            log.log(
                    Role.SUPERVISOR,
                    Level.INFO,
                    "This game has moved from " + choice.own.game() + ", and keeps its saves in " + launch.data()
                            + ".");
        }
        List<String> notice = new OtherSaves(choice).notice().stream().toList();
        notice.forEach(this::warn);
        alerts = choice.own == null ? notice : List.of();
        try {
            choice.remember(launch.data());
        } catch (IOException e) {
            warn("The saves will not follow this game if it is moved (" + e + ").");
        }
    }

    private synchronized void look() {
        if (closed) {
            return;
        }
        loop.after(LOOK, this::look);
        // The folder of a stopped server may be on its way to being replaced by a copy.
        if (phase.get() == Phase.STOPPED && Files.notExists(launch.data())) {
            settings = null;
            return;
        }
        boolean firstMiss = !lockMissed;
        lockMissed = lock == null || !lock.holds();
        if (lockMissed && firstMiss) {
            return;
        }
        try {
            restore();
            failing = false;
        } catch (IOException | ProblemException e) {
            if (!failing) {
                String why = e instanceof ProblemException ? e.getMessage() : e + ".";
                log.log(
                        Role.SUPERVISOR,
                        Level.ERROR,
                        "What was removed from the data folder cannot be made again: " + why);
            }
            failing = true;
        }
    }

    private void restore() throws IOException {
        relock();
        if (endpoint != null && endpoint.restore()) {
            warn("admin.endpoint was removed or changed, and is made again.");
        }
        log.restoreFile();
        noteSettings();
    }

    private void relock() {
        if (lock != null && lock.holds()) {
            return;
        }
        FolderLock lost = lock;
        lock = null;
        IOUtils.closeQuietly(lost);
        lock = FolderLock.claim(launch.data());
        if (watching && phase.get() != Phase.STOPPED) {
            warn("The data folder or its lock was removed, and is made again.");
            restoreSettings();
        }
    }

    private void restoreSettings() {
        try {
            if (settings != null && Files.notExists(launch.settingsFile())) {
                Files.write(OwnerOnly.createFile(launch.settingsFile()), settings);
            }
        } catch (IOException e) {
            throw new ProblemException(launch.settingsFile() + " cannot be written (" + e + ").", "Make room for it.");
        }
    }

    private void noteSettings() throws IOException {
        long modified = launch.settingsFile().toFile().lastModified();
        if (modified != 0 && modified != settingsModified) {
            settings = Files.readAllBytes(launch.settingsFile());
            settingsModified = modified;
        }
    }

    private void warn(String text) {
        log.log(Role.SUPERVISOR, Level.WARN, text);
    }

    /** Stops answering {@code ctl} and making files again. The lock stays until {@link #close}. */
    public synchronized void closeEndpoint() throws IOException {
        closed = true;
        if (endpoint != null) {
            endpoint.close();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        if (lock != null) {
            lock.close();
        }
    }
}
