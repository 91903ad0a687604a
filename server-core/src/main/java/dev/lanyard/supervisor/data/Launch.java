package dev.lanyard.supervisor.data;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.logs.LogFiles;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.supervisor.host.UserFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which server to run.
 *
 * @param name what people call the game
 * @param game its folder, its jar, or its folder of classes
 * @param data the folder for its settings, logs and saves
 * @param overrides settings from the command line, which win over the file's
 * @param roles the gateway and the game, or one of them, whose other half is on Redis
 * @param attended whether a panel supervises it
 * @param from what its first world goes on from; null for the saves
 */
public record Launch(
        String name,
        Path game,
        Path data,
        Settings overrides,
        Set<Role> roles,
        boolean attended,
        ToChild.@Nullable From from) {
    private static final Set<Role> BOTH = Set.of(Role.GATEWAY, Role.GAME);
    public static final String DEFAULT_GAME = "arena";

    private static final Set<String> BUILD_FOLDERS = Set.of("classes", "target", "build", "java", "main");

    public Launch(String name, Path game, Path data, Settings overrides, Set<Role> roles, boolean attended) {
        this(name, game, data, overrides, roles, attended, null);
    }

    /**
     * A game with its own data folder in the {@link UserFolder}, and no overrides.
     *
     * @param game a bundled game's name, or the path of a game folder, a jar or a folder of classes
     * @throws ProblemException if there is no such game
     */
    public static Launch of(String game) {
        Path games = UserFolder.games();
        String bundled = System.getProperty("lanyard.games");
        if (bundled != null && game.matches("[\\w-]+") && Files.isRegularFile(Path.of(bundled, game + ".jar"))) {
            Path jar = Path.of(bundled, game + ".jar").toAbsolutePath();
            return new Launch(game, jar, games.resolve(game), Settings.DEFAULTS, BOTH, false);
        }
        try {
            Path path = Path.of(game).toRealPath();
            return new Launch(nameOf(path), path, new DataChoice(games, path).data(), Settings.DEFAULTS, BOTH, false);
        } catch (IOException | InvalidPathException e) {
            throw new ProblemException(
                    "There is no game called " + game + ".",
                    "Name a game folder, a bundled game such as " + DEFAULT_GAME + ", or a jar.");
        }
    }

    public Launch withData(Path folder) {
        return new Launch(name, game, folder.toAbsolutePath().normalize(), overrides, roles, attended, from);
    }

    /**
     * Makes this data folder the one that {@link #of} gives the game from now on.
     *
     * @throws ProblemException if that cannot be done
     */
    public void rememberData() {
        if (isBundled()) {
            throw new ProblemException("A bundled game's data folder is fixed.", "Leave out --remember.");
        }
        DataFolder.refuseShare(data);
        if (!Files.isDirectory(data)) {
            throw new ProblemException(
                    "There is no folder " + data + ".", "Check the path after --data, or make the folder.");
        }
        try {
            new DataChoice(UserFolder.games(), game).remember(data);
        } catch (IOException e) {
            throw new ProblemException(
                    "The data folder cannot be remembered (" + e + ").",
                    "Leave out --remember, and name it each time.");
        }
    }

    public Launch withOverrides(Settings settings) {
        return new Launch(name, game, data, settings, roles, attended, from);
    }

    /** A gateway that has no game's files, and so serves the {@code web} folder of its data folder. */
    public static Launch ofGateway(Path data) {
        Path folder = data.toAbsolutePath().normalize();
        return new Launch("gateway", folder, folder, Settings.DEFAULTS, Set.of(Role.GATEWAY), false);
    }

    public Launch only(Role role) {
        return new Launch(name, game, data, overrides, Set.of(role), attended, from);
    }

    public Launch withPanel() {
        return new Launch(name, game, data, overrides, roles, true, from);
    }

    Launch from(ToChild.From moment) {
        return new Launch(name, game, data, overrides, roles, attended, moment);
    }

    public boolean runs(Role role) {
        return roles.contains(role);
    }

    /** What {@link #of} takes to find this game again. */
    public String argument() {
        return isBundled() ? name : game.toString();
    }

    boolean isBundled() {
        String bundled = System.getProperty("lanyard.games");
        return bundled != null && game.equals(Path.of(bundled, name + ".jar").toAbsolutePath());
    }

    public Path settingsFile() {
        return data.resolve(SettingsFile.NAME);
    }

    public Path recordingsFolder() {
        return RecordingFile.folderIn(data);
    }

    public Path logFolder() {
        return LogFiles.folderIn(data);
    }

    /** A jar's name, or that of the project around a build tool's class folder. */
    static String nameOf(Path game) {
        for (int i = game.getNameCount() - 1; i >= 0; i--) {
            String name = game.getName(i).toString();
            if (!BUILD_FOLDERS.contains(name)) {
                return name.replaceFirst("(?i)\\.jar$", "");
            }
        }
        return "game";
    }
}
