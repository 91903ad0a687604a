package dev.lanyard.installers.build;

import dev.lanyard.installers.system.Platform;
import dev.lanyard.installers.system.SystemPrograms;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The JDK's packager, which gives the panel a native launcher with its own name and icon. */
final class Jpackage {
    private Jpackage() {}

    static void run(Parts parts, Object... options) throws IOException, InterruptedException {
        SystemPrograms.run(
                SystemPrograms.ofJdk("jpackage"),
                List.of("--name", "Lanyard", "--vendor", "Lanyard", "--app-version", parts.numericVersion()),
                // Windows shows this as the program's name.
                List.of("--description", "Lanyard"),
                List.of(options));
    }

    /** Makes the image in the folder. */
    static void makeImage(Parts parts, Path folder, Object... options) throws IOException, InterruptedException {
        run(
                parts,
                List.of("--type", "app-image", "--dest", folder),
                List.of("--input", parts.app(), "--runtime-image", parts.runtime()),
                List.of("--main-jar", "lib/lanyard-server-core-" + parts.version() + ".jar"),
                List.of("--main-class", "dev.lanyard.tools.cli.Main"),
                List.of(options));

        // The configuration that jpackage writes would put the games on the class path too.
        List<String> lines = new ArrayList<>(List.of(
                "[Application]",
                "app.mainclass=dev.lanyard.tools.cli.Main",
                "app.classpath=$APPDIR" + File.separator + "lib" + File.separator + "*",
                "",
                "[JavaOptions]",
                "java-options=-Dlanyard.games=$APPDIR" + File.separator + "games"));
        Files.readAllLines(parts.options()).stream()
                .filter(line -> line.startsWith("-"))
                .forEach(option -> lines.add("java-options=" + option));
        Files.write(
                folder.resolve(Platform.current().image)
                        .resolve(Platform.current().app)
                        .resolve("Lanyard.cfg"),
                lines);
    }
}
