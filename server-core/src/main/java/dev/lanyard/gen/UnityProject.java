package dev.lanyard.gen;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.project.FileTree;
import dev.lanyard.project.Installation;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Unity project that gets Lanyard's client package and a game's messages. */
public final class UnityProject {
    private static final String MESSAGES = "Assets/Lanyard/Generated";

    private UnityProject() {}

    /**
     * Embeds the package, in place of an earlier copy, and makes the settings send generated C# to the project.
     *
     * @throws ProblemException if the folder is no Unity project
     */
    public static void install(Path project, Path settingsFile) {
        if (!Files.isDirectory(project.resolve("Assets")) || !Files.isDirectory(project.resolve("ProjectSettings"))) {
            throw new ProblemException(
                    project + " is not a Unity project.",
                    "Choose the folder that has Assets and ProjectSettings in it.");
        }
        Settings settings = SettingsFile.read(settingsFile);
        Path source = Installation.current().unityPackage();
        try {
            String name = new ObjectMapper()
                    .readTree(source.resolve("package.json").toFile())
                    .required("name")
                    .asText();
            Path embedded = project.resolve("Packages").resolve(name);
            FileTree.delete(embedded);
            FileTree.folder(source).copyTo(embedded, "");
        } catch (IOException e) {
            throw new ProblemException(
                    "The package cannot be copied into " + project + " (" + e + ").",
                    "Check that you can write that folder.");
        }
        Path messages = project.resolve(MESSAGES).toAbsolutePath().normalize();
        SettingsFile.write(settingsFile, settings.with(Keys.CSHARP_FOLDER, messages.toString()));
    }
}
