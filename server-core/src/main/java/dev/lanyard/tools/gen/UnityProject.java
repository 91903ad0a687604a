package dev.lanyard.tools.gen;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.storage.project.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A Unity project that gets Lanyard's client package and a game's messages. */
public final class UnityProject {
    private static final String MESSAGES = "Assets/Lanyard/Generated";

    /** Beside Assets and Packages, so that Unity does not compile what is in it. */
    private static final String REPLACED = "LanyardReplaced";

    private UnityProject() {}

    /**
     * Embeds the package, in place of an earlier copy, and makes the settings send generated C# to the project.
     *
     * @return what was done, in a sentence or two
     * @throws ProblemException if the folder is no Unity project
     */
    public static String install(Path project, Path settingsFile) {
        if (!Files.isDirectory(project.resolve("Assets")) || !Files.isDirectory(project.resolve("ProjectSettings"))) {
            throw new ProblemException(
                    project + " is not a Unity project.",
                    "Choose the folder that has Assets and ProjectSettings in it.");
        }
        Settings settings = SettingsFile.read(settingsFile);
        Path source = Installation.current().unityPackage();
        String done = "Installed the client package into " + project + ".";
        try {
            String name = new ObjectMapper()
                    .readTree(source.resolve("package.json").toFile())
                    .required("name")
                    .asText();
            Path embedded = project.resolve("Packages").resolve(name);
            if (hasFilesOfItsOwn(FileTree.folder(embedded), FileTree.folder(source))) {
                done += " The earlier copy differed, and is kept in " + setAside(embedded, project.resolve(REPLACED))
                        + ".";
            }
            FileTree.folder(source).copyTo(embedded, "");
        } catch (IOException e) {
            throw new ProblemException(
                    "The package cannot be copied into " + project + " (" + e + ").",
                    "Check that you can write that folder.");
        }
        Path messages = project.resolve(MESSAGES).toAbsolutePath().normalize();
        SettingsFile.write(settingsFile, settings.with(Keys.CSHARP_FOLDER, messages.toString()));
        return done;
    }

    /** An embedded package can be edited, and an edit cannot be told from another version. */
    private static boolean hasFilesOfItsOwn(FileTree earlier, FileTree source) throws IOException {
        List<String> known = source.names("");
        for (String name : earlier.names("")) {
            if (!known.contains(name) || !Arrays.equals(earlier.read(name), source.read(name))) {
                return true;
            }
        }
        return false;
    }

    private static Path setAside(Path earlier, Path folder) throws IOException {
        int number = 1;
        while (Files.exists(folder.resolve("" + number), LinkOption.NOFOLLOW_LINKS)) {
            number++;
        }
        return Files.move(earlier, Files.createDirectories(folder).resolve("" + number));
    }
}
