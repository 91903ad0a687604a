package dev.lanyard.installers.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What a package is made of, and where.
 *
 * @param sources the icons, launchers and templates
 * @param stem the packages' path, without an extension
 * @param version as Maven has it
 */
record Parts(Path sources, Path work, Path stem, String version) {
    Path source(String name) {
        return sources.resolve(name);
    }

    Path app() {
        return work.resolve("app");
    }

    Path runtime() {
        return work.resolve("runtime");
    }

    Path options() {
        return app().resolve("lanyard.options");
    }

    /** The version without a suffix such as -SNAPSHOT, which Windows and macOS refuse. */
    String numericVersion() {
        return version.replaceFirst("-.*", "");
    }

    /** Where a package goes; an earlier one there is deleted. */
    Path output(String extension) throws IOException {
        Path file = Path.of(stem + extension);
        Files.deleteIfExists(file);
        return file;
    }
}
