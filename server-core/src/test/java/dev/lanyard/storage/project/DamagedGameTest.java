package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.link.control.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedGameTest {
    private static final Map<String, String> SOURCES = Map.of(
            "quest/Quest",
                    "public class Quest implements dev.lanyard.api.Controller { @dev.lanyard.api.OnStart void start() {} long big = 1L << 40; Object loot() { return new Loot(); } }",
            "quest/Loot",
                    "public class Loot { static int gold() { return 0x7ACE; } Object price() { return new shop.Price(); } }",
            "quest/Boss", "public class Boss extends engine.Actor {}",
            "shop/Price", "public class Price extends money.Amount {}",
            "money/Amount", "public class Amount {}",
            "engine/Actor", "public class Actor {}",
            "engine/Plugin", "public class Plugin extends companion.Base {}",
            "companion/Base", "public class Base {}");

    private static GameFolder source;

    @TempDir
    Path folder;

    private Path classes;

    @BeforeAll
    static void writeGame(@TempDir Path root) throws IOException {
        source = new GameFolder(root);
        for (Map.Entry<String, String> file : SOURCES.entrySet()) {
            String text = "package " + file.getKey().replaceFirst("/.*", "; ") + file.getValue();
            FileTree.write(root.resolve("src/main/java/" + file.getKey() + ".java"), text.getBytes(UTF_8));
        }
        FileTree.write(root.resolve("src/main/resources/map.txt"), "forest".getBytes(UTF_8));
    }

    @BeforeEach
    void prebuild() throws IOException {
        classes = folder.resolve("classes");
        FileTree.folder(source.build().classes()).copyTo(classes, "");
    }

    private static List<String> load(Path game) throws IOException {
        try (GameClasses loaded = GameClasses.open(game)) {
            return loaded.all().stream().map(Class::getSimpleName).toList();
        }
    }

    private static void assertRefused(Path game, String... parts) {
        assertThatThrownBy(() -> load(game))
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll(parts);
    }

    private static void replace(Path file, String from, String to) throws IOException {
        String bytes = Files.readString(file, ISO_8859_1);
        assertThat(bytes).contains(from);
        Files.writeString(file, bytes.replace(from, to), ISO_8859_1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 9, 100})
    void aClassFileThatIsCutShortIsRefusedByName(int length) throws IOException {
        Path file = classes.resolve("quest/Loot.class");
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), length));

        assertRefused(classes, "quest/Loot.class", "is damaged");
    }

    @Test
    void aClassWhoseCodeIsDamagedIsRefused() throws IOException {
        // The instruction that returns the int becomes one that returns an object.
        replace(classes.resolve("quest/Loot.class"), "z\u00CE\u00AC", "z\u00CE\u00B0");

        assertRefused(classes, "quest/Loot.class", "is damaged", "VerifyError");
    }

    @Test
    void aJarIsRefusedIfAChangedByteWouldHideAHandler() throws IOException {
        Path jar = folder.resolve("quest.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (String name : FileTree.folder(classes).names("")) {
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(classes.resolve(name), zip);
            }
        }
        assertThat(load(jar)).hasSize(SOURCES.size());

        replace(jar, "api/OnStart", "api/OnStarf");

        assertRefused(jar, "quest/Quest.class in quest.jar is damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"quest/Loot", "engine/Actor", "money/Amount"})
    void aGameIsRefusedIfItsOwnClassesLackOneThatTheyNeed(String name) throws IOException {
        Files.delete(classes.resolve(name + ".class"));

        assertRefused(classes, name);
    }

    @Test
    void aLibraryMayLackAnOptionalCompanion() throws IOException {
        Files.delete(classes.resolve("companion/Base.class"));

        assertThat(load(classes)).containsExactlyInAnyOrder("Quest", "Loot", "Boss", "Price", "Amount", "Actor");
    }

    @Test
    void aCachedBuildThatIsDamagedIsCompiledAgain() throws IOException {
        Path cached = source.build().classes();
        Files.write(cached.resolve("quest/Loot.class"), new byte[0]);
        Files.delete(cached.resolve("quest/Quest.class"));

        assertThat(load(source.root())).hasSize(SOURCES.size());
    }

    @Test
    void aRunningGameGetsItsResourcesBackWhenTheCacheIsRemoved() throws Exception {
        SourceWatcher watcher = new SourceWatcher(source);
        Thread watching = Daemons.start("watch", watcher::awaitChange);
        try (GameClasses running = GameClasses.open(source.root())) {
            ClassLoader loader = running.all().get(0).getClassLoader();

            Files.move(source.own().resolve("cache"), folder.resolve("removed"));

            ServeProcess.patiently().until(() -> !BuildCache.isRemoved(source));
            try (InputStream map = loader.getResourceAsStream("map.txt")) {
                assertThat(map).hasContent("forest");
            }
        } finally {
            watching.interrupt();
            watching.join();
        }
    }
}
