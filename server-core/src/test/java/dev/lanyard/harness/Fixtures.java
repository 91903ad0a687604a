package dev.lanyard.harness;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Games for tests, loaded as a user's game is. */
public final class Fixtures {
    private Fixtures() {}

    /** Copies the class files of this class's package, without its subpackages, into a folder, and returns that. */
    public static Path game(Class<?> member, Path folder) {
        String packagePath = member.getPackageName().replace('.', '/');
        try {
            Path classes = Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
            Path target = Files.createDirectories(folder.resolve(packagePath));
            // Another module's tests get the harness as a jar.
            try (FileSystem jar = Files.isDirectory(classes) ? null : FileSystems.newFileSystem(classes);
                    DirectoryStream<Path> files = Files.newDirectoryStream(
                            jar == null ? classes.resolve(packagePath) : jar.getPath(packagePath), "*.class")) {
                for (Path file : files) {
                    Files.copy(
                            file, target.resolve(file.getFileName().toString()), StandardCopyOption.REPLACE_EXISTING);
                }
            }
            return folder;
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("The classes of " + packagePath + " cannot be copied.", e);
        }
    }
}
