package dev.lanyard.supervisor.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaytestExportTest {
    private static final List<String> GAME = List.of(
            "pom.xml",
            "src/main/java/Quest.java",
            "src/main/proto/quest.proto",
            "src/main/resources/items.db",
            "src/main/resources/robot.part",
            "data/items.csv",
            "lib/dice.jar",
            "web/index.html",
            "web/generated/messages.js");

    private static final List<String> SERVER = List.of(
            "lanyard.toml",
            "admin.endpoint",
            "accounts.db",
            "saves.db-wal",
            "shared.db",
            "key.pem",
            "backups/monday",
            "flight/1.gz",
            "journal/1/ring",
            "journal/builds/0a.zip",
            "logs/lanyard.log",
            "recordings/bug.lanyard");

    @TempDir
    Path root;

    private static Path write(Path folder, List<String> names) throws IOException {
        for (String name : names) {
            FileTree.write(folder.resolve(name), new byte[1]);
        }
        return folder;
    }

    /** The game's entries. */
    private static List<String> export(Path file, Path data, Path game) throws IOException {
        PlaytestExport.write(file, data.resolve("recordings"), data.resolve("logs"), game);
        try (ZipFile zip = new ZipFile(file.toFile())) {
            List<String> names = zip.stream().map(ZipEntry::getName).toList();
            assertThat(names)
                    .filteredOn(name -> !name.startsWith("game/"))
                    .containsExactly("recordings/bug.lanyard", "logs/lanyard.log");
            return names.stream()
                    .filter(name -> name.startsWith("game/"))
                    .map(name -> name.substring("game/".length()))
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"elsewhere", "quest", "quest/data", "quest/web/server"})
    void aGameFolderGoesInWholeAndWithoutSecretsWhereverTheDataFolderIs(String place) throws IOException {
        Path game = write(write(root.resolve("quest"), GAME), List.of("web/.env", "target/classes/Quest.class"));
        Path data = write(root.resolve(place), SERVER);
        Path file = game.resolve("web/playtest.zip");

        export(file, data, game);

        assertThat(export(file, data, game)).containsExactlyInAnyOrderElementsOf(GAME);
    }

    @Test
    void anyOtherGameGoesInAsItIsEvenWithAFolderCalledSrc() throws IOException {
        Path data = write(root.resolve("data"), SERVER);
        write(root, List.of("quest.jar", "node/src/game.js", "node/package.json", "node/.git/config"));

        assertThat(export(root.resolve("a.zip"), data, root.resolve("quest.jar")))
                .containsExactly("quest.jar");
        assertThat(export(root.resolve("b.zip"), data, root.resolve("node")))
                .containsExactly("node/package.json", "node/src/game.js");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege there.")
    void linksAreFollowedAsFarAsTheBuildAndTheWebServerFollowThem() throws IOException {
        Path data = write(root.resolve("data"), SERVER);
        write(root, List.of("quest/src/main/java/Quest.java", "common/Dice.java", "client/index.html", "private.txt"));
        Files.createSymbolicLink(root.resolve("quest/src/main/java/common"), root.resolve("common"));
        Files.createSymbolicLink(root.resolve("quest/web"), root.resolve("client"));
        Files.createSymbolicLink(root.resolve("client/leak.txt"), root.resolve("private.txt"));

        assertThat(export(root.resolve("a.zip"), data, root.resolve("quest")))
                .containsExactly("src/main/java/Quest.java", "src/main/java/common/Dice.java", "web/index.html");
    }
}
