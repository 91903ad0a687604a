package dev.lanyard.storage.project;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes jars, of games and for their {@code lib} folders. */
final class Libraries {
    private Libraries() {}

    /** A jar in which {@code dice.Dice.roll()} returns this number. */
    static void writeDice(Path jar, int roll, Path scratch) throws IOException {
        String source = "package dice; public class Dice { public static int roll() { return " + roll + "; } }";
        Javac.compile(
                List.of(new SourceFile("Dice.java", "Dice.java", source)),
                List.of(),
                List.of(),
                Files.createDirectories(scratch));
        Files.createDirectories(jar.getParent());
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("dice/Dice.class"));
            Files.copy(scratch.resolve("dice/Dice.class"), zip);
        }
    }

    /** Packs a folder of classes. */
    static Path pack(Path classes, Path jar) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String name : FileTree.folder(classes).names("")) {
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(classes.resolve(name), zip);
            }
        }
        return jar;
    }
}
