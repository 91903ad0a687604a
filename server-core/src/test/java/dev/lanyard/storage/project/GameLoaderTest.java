package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;

class GameLoaderTest {
    @Test
    void aGameRunsOnItsOwnVersionOfALibraryUnlessItSharesThatWithLanyard(@TempDir Path root) throws Exception {
        Path scratch = Files.createDirectories(root.resolve("scratch"));
        Javac.compile(
                List.of(
                        new SourceFile(
                                "IOUtils.java",
                                "IOUtils.java",
                                "package org.apache.commons.io; public class IOUtils { public static int added() { return 7; } }"),
                        new SourceFile("Logger.java", "Logger.java", "package org.slf4j; public interface Logger {}")),
                List.of(),
                List.of(),
                scratch);
        Path jar = Files.createDirectories(root.resolve("lib")).resolve("newer.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String name : FileTree.folder(scratch).names(".class")) {
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(scratch.resolve(name), zip);
            }
        }
        FileTree.write(
                root.resolve("src/main/java/Quest.java"),
                "public class Quest { public static int run() { return org.apache.commons.io.IOUtils.added(); } }"
                        .getBytes(UTF_8));

        try (GameClasses classes = GameClasses.open(root)) {
            Class<?> quest = classes.all().get(0);

            assertThat(quest.getMethod("run").invoke(null)).isEqualTo(7);
            assertThat(quest.getClassLoader().loadClass("org.slf4j.Logger")).isSameAs(Logger.class);
            assertThat(classes.warnings()).singleElement().asString().contains("newer.jar", "org/slf4j/Logger");
        }
        try (GameClasses prebuilt = GameClasses.open(jar)) {
            assertThat(prebuilt.warnings()).singleElement().asString().contains("newer.jar", "org/slf4j/Logger");
        }
    }

    @Test
    void lanyardsOwnVersionOfASharedLibraryGetsNoWarning() throws IOException {
        assertThat(GameLoader.overruledIn(FileTree.origin(Logger.class))).isEmpty();
    }
}
