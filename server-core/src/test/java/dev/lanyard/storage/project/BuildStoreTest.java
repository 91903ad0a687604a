package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildStoreTest {
    private static final String SOURCE = "src/main/java/Quest.java";
    private static final String QUEST = """
            public class Quest implements dev.lanyard.api.Controller {
                public static String answer() throws Exception {
                    return dice.Dice.roll() + new String(Quest.class.getResourceAsStream("map.txt").readAllBytes());
                }
                @dev.lanyard.api.OnJoin void join() { new java.io.File("f").delete(); }
            }
            """;

    @TempDir
    Path root;

    private Path game;
    private Path folder;
    private Path trusted;
    private BuildStore store;

    @BeforeEach
    void writeGame() throws IOException {
        game = root.resolve("game");
        folder = root.resolve("data/builds");
        trusted = root.resolve("home/trusted");
        store = new BuildStore(folder, trusted);
        FileTree.write(game.resolve(SOURCE), QUEST.getBytes(UTF_8));
        writeDice(1);
        writeMap("forest");
    }

    private void writeDice(int roll) throws IOException {
        Libraries.writeDice(game.resolve("lib/dice.jar"), roll, root.resolve("dice"));
    }

    private void writeMap(String text) throws IOException {
        FileTree.write(game.resolve("src/main/resources/map.txt"), text.getBytes(UTF_8));
    }

    /** The game as a class folder, a jar, or a jar whose manifest names its library. */
    private Path prebuild(String name) throws IOException {
        Path classes = root.resolve("classes");
        FileTree.folder(new GameFolder(game).build().classes()).copyTo(classes, "");
        if (name.equals("thin.jar")) {
            FileTree.write(
                    classes.resolve("META-INF/MANIFEST.MF"),
                    "Class-Path: . gone.jar game/lib/dice.jar\n".getBytes(UTF_8));
        } else {
            FileTree.folder(root.resolve("dice")).copyTo(classes, "");
        }
        return name.equals("classes") ? classes : Libraries.pack(classes, root.resolve(name));
    }

    private String keep() throws IOException {
        try (GameClasses classes = GameClasses.open(game)) {
            return store.keep(classes);
        }
    }

    private static Object answer(GameClasses classes) throws Exception {
        return classes.all().get(0).getMethod("answer").invoke(null);
    }

    private Object answer(String id) throws Exception {
        try (GameClasses classes = store.open(id)) {
            return answer(classes);
        }
    }

    private List<Path> stored(String ending) throws IOException {
        return FileTree.folder(folder).names(ending).stream()
                .map(folder::resolve)
                .toList();
    }

    private void assertRefused(String id, String cause) {
        assertThatThrownBy(() -> store.open(id))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aStoredBuildHasAllThatItHadWhenItsGameIsGone() throws Exception {
        String id;
        SideEffects effects;
        try (GameClasses classes = GameClasses.open(game)) {
            assertThat(store.isStored(classes.id())).isFalse();
            id = store.keep(classes);
            assertThat(id).isEqualTo(classes.id());
            effects = classes.sideEffects();
        }
        FileTree.delete(game);

        try (GameClasses stored = new BuildStore(folder, trusted).open(id)) {
            assertThat(answer(stored)).isEqualTo("1forest");
            assertThat(stored.id()).isEqualTo(id);
            assertThat(stored.source(SOURCE)).contains(QUEST);
            assertThat(stored.sideEffects()).isEqualTo(effects);
            assertThat(stored.warnings()).singleElement().asString().startsWith(SOURCE + ":5: File.delete()");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"classes", "fat.jar", "thin.jar"})
    void aPrebuiltGameRunsAndIsStoredAsItWasLoadedThoughItIsRebuiltMeanwhile(String name) throws Exception {
        String id;
        try (GameClasses running = GameClasses.open(prebuild(name))) {
            writeDice(2);
            writeMap("desert");
            try (GameClasses next = GameClasses.open(prebuild(name))) {
                FileTree.delete(root.resolve(name));
                assertThat(answer(next)).isEqualTo("2desert");
                assertThat(next.id()).isNotEqualTo(running.id());
            }

            assertThat(answer(running)).isEqualTo("1forest");
            id = store.keep(running);
        }

        try (GameClasses stored = store.open(id)) {
            assertThat(answer(stored)).isEqualTo("1forest");
            assertThat(stored.sideEffects().inEvents()).hasSize(1);
        }
    }

    @Test
    void aPrebuiltGameThatCannotBeCopiedRunsInPlaceAndIsNotStoredOnceItHasChanged() throws Exception {
        Path classes = prebuild("classes");
        try (GameClasses running = GameClasses.openPrebuilt(classes, root.resolve("no such folder"))) {
            assertThat(answer(running)).isEqualTo("1forest");

            Files.writeString(classes.resolve("map.txt"), "desert");

            assertThatThrownBy(() -> store.keep(running)).hasMessageContaining("map.txt has changed");
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void copiesGoWhenTheyAreClosedOrTheirProcessHasEnded() throws Exception {
        Path temporary = root.resolve("tmp");
        Path abandoned = Files.createDirectories(temporary.resolve("lanyard-build-999999999-1"));
        Path jar = prebuild("fat.jar");

        try (GameClasses first = GameClasses.openPrebuilt(jar, temporary)) {
            GameClasses.openPrebuilt(jar, temporary).close();

            assertThat(abandoned).doesNotExist();
            assertThat(answer(first)).isEqualTo("1forest");
        }
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void whatIsStoredAlreadyIsNotWrittenAgain() throws IOException {
        String first = keep();
        List<Path> files = stored("");
        for (Path file : files) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }

        assertThat(keep()).isEqualTo(first);
        writeMap("desert");
        assertThat(keep()).isNotEqualTo(first);

        assertThat(files).hasSize(2).allMatch(file -> file.toFile().lastModified() == 0);
        assertThat(stored(".jar")).hasSize(1);
    }

    @Test
    void someoneElsesBuildRunsOnlyAfterThisUserHasLoadedTheSame() throws Exception {
        String id = keep();
        store = new BuildStore(folder, root.resolve("another home"));

        assertThat(store.isStored(id)).isTrue();
        assertRefused(id, "not trusted");

        keep();
        assertThat(answer(id)).isEqualTo("1forest");
    }

    @Test
    void anotherBuildUnderATrustedIdIsRefused() throws IOException {
        String id = keep();
        writeMap("desert");
        Files.move(folder.resolve(keep() + ".zip"), folder.resolve(id + ".zip"), StandardCopyOption.REPLACE_EXISTING);

        assertRefused(id, "is damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"resource", "cut", "library", "no library"})
    void aDamagedBuildIsRefusedAndThenStoredAfresh(String damage) throws Exception {
        String id = keep();
        Path zip = stored(".zip").get(0);
        Path jar = stored(".jar").get(0);
        switch (damage) {
            case "resource" ->
                Files.writeString(zip, Files.readString(zip, ISO_8859_1).replace("forest", "desert"), ISO_8859_1);
            case "cut" -> Files.write(zip, Arrays.copyOf(Files.readAllBytes(zip), 500));
            case "library" -> Libraries.writeDice(jar, 6, root.resolve("other"));
            default -> Files.delete(jar);
        }

        assertRefused(id, "is damaged");

        assertThat(store.isStored(id)).isFalse();
        keep();
        assertThat(answer(id)).isEqualTo("1forest");
    }

    @Test
    void anIdThatNamesNoBuildIsMissing() {
        for (String id : List.of("0".repeat(40), "", "../builds", "\0")) {
            assertThat(store.isStored(id)).isFalse();
            assertRefused(id, "is missing");
        }
        store.keepOnly(Set.of("\0"));
        assertThat(store.bytes()).isZero();
    }

    @Test
    void othersAreDeletedWithTheLibrariesThatOnlyTheyHaveAndGoOnRunningIfOpen() throws Exception {
        String old = keep();
        writeDice(2);
        String sharing = keep();
        writeMap("desert");
        String kept = keep();
        Files.writeString(folder.resolve(old + ".zip.part"), "torn");
        long before = store.bytes();

        try (GameClasses running = store.open(old)) {
            store.keepOnly(Set.of(kept));

            assertThat(answer(running)).isEqualTo("1forest");
        }

        assertThat(List.of(old, sharing)).noneMatch(store::isStored);
        assertThat(answer(kept)).isEqualTo("2desert");
        assertThat(stored("")).hasSize(2);
        assertThat(store.bytes())
                .isLessThan(before)
                .isEqualTo(stored("").stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum());
    }

    @Test
    void theBuildsThatWereUsedLongestAgoAreForgotten() throws Exception {
        String used = keep();
        Files.setLastModifiedTime(trusted.resolve(used), FileTime.fromMillis(0));
        for (int i = 1; i < TrustedBuilds.LIMIT; i++) {
            Files.setLastModifiedTime(
                    Files.createFile(trusted.resolve("%040x".formatted(i))), FileTime.fromMillis(1000L * i));
        }
        keep();
        writeMap("desert");

        String newest = keep();

        assertThat(trusted.toFile().list())
                .hasSizeLessThan(TrustedBuilds.LIMIT)
                .contains(used, newest)
                .doesNotContain("%040x".formatted(1));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadWhatIsStored() throws IOException {
        String id = keep();

        for (Path path : List.of(folder, stored(".zip").get(0), stored(".jar").get(0), trusted, trusted.resolve(id))) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .endsWith("------");
        }
    }
}
