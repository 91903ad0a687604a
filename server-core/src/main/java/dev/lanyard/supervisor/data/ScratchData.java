package dev.lanyard.supervisor.data;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import dev.lanyard.files.OwnerOnly;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.storage.database.Store;
import dev.lanyard.supervisor.host.UserFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Gives a game that plays on from a recording a data folder with nothing of the game's own but its settings. */
public final class ScratchData {
    private ScratchData() {}

    /**
     * The launch on scratch data, which lasts until the next one for that game and port.
     *
     * @param named whether the user has named the data folder, which is then used itself if it has no saves
     * @throws ProblemException if there can be no such folder
     */
    public static Launch of(Launch own, boolean named, ToChild.From moment) {
        Settings settings = SettingsFile.read(own.settingsFile()).with(own.overrides());
        if (!settings.get(Keys.GAME_COMMAND).isEmpty()) {
            throw new ProblemException(
                    "A game in another language cannot play on from a recording.", "Leave out --from.");
        }
        // Nothing may lead back to the accounts, or to the players of a server that is running.
        Settings overrides = own.overrides()
                .with(Keys.ACCOUNTS_FILE, Keys.ACCOUNTS_FILE.defaultValue())
                .with(Keys.REQUIRE_ACCOUNTS, false)
                .with(Keys.REDIS, "");
        if (named
                && Stream.of(Store.SAVES_FILE, Keys.ACCOUNTS_FILE.defaultValue())
                        .map(own.data()::resolve)
                        .allMatch(Files::notExists)) {
            return own.withOverrides(overrides).from(moment);
        }
        for (Setting<String> file : List.of(Keys.TLS_CERTIFICATE, Keys.TLS_KEY)) {
            if (!settings.get(file).isEmpty()) {
                overrides = overrides.with(
                        file, own.data().resolve(settings.get(file)).toString());
            }
        }
        Launch scratch = own.withData(UserFolder.scratch().resolve(own.name() + "-" + settings.get(Keys.PORT)));
        try {
            empty(scratch);
            if (Files.exists(own.settingsFile())) {
                Files.write(OwnerOnly.createFile(scratch.settingsFile()), Files.readAllBytes(own.settingsFile()));
            }
        } catch (IOException e) {
            throw new ProblemException(
                    "The folder " + scratch.data() + " cannot be prepared (" + e + ").",
                    "Name an empty one with --data.");
        }
        return scratch.withOverrides(overrides).from(moment);
    }

    /** Recordings stay, as this one may be among them. */
    private static void empty(Launch scratch) throws IOException {
        FolderLock lock = FolderLock.claim(scratch.data());
        try (lock;
                Stream<Path> files = Files.list(scratch.data())) {
            for (Path file : files.toList()) {
                if (!file.endsWith(FolderLock.NAME) && !file.equals(scratch.recordingsFolder())) {
                    FileTree.delete(file);
                }
            }
        }
    }
}
