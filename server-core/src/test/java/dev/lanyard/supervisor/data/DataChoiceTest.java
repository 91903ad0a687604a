package dev.lanyard.supervisor.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.files.FileTree;
import dev.lanyard.storage.project.GameIdentity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataChoiceTest {
    private Path root;
    private Path games;

    private record Start(Path data, String notice) {}

    @BeforeEach
    void makeHome(@TempDir Path temporary) throws IOException {
        root = temporary.toRealPath();
        games = root.resolve("home/games");
    }

    /** Starts the game, which saves something. */
    private Start play(Path game) throws IOException {
        DataChoice choice = new DataChoice(games, game);
        Start start = new Start(choice.data(), new OtherSaves(choice).notice().orElse(""));
        choice.remember(start.data());
        FileTree.write(start.data().resolve("saves.db"), new byte[1]);
        return start;
    }

    /** A game folder as a clone or an earlier Lanyard has it: without an id. */
    private Path folder(String name, String artifact) throws IOException {
        Path game = root.resolve(name);
        Files.createDirectories(game.resolve("src/main/java"));
        Files.writeString(
                game.resolve("pom.xml"),
                "<parent><artifactId>game-parent</artifactId></parent><artifactId>" + artifact + "</artifactId>");
        return game;
    }

    private Path newGame(String name) throws IOException {
        Path game = folder(name, name);
        GameIdentity.mark(game, UUID.randomUUID().toString());
        return game;
    }

    private Path jar(String name, String code) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(root.resolve(name)))) {
            zip.putNextEntry(new ZipEntry("quest/Quest.class"));
            zip.write(code.getBytes(UTF_8));
        }
        return root.resolve(name);
    }

    private Path move(Path game, String name) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.move(game, root.resolve(name));
    }

    private Path copy(Path game, String name) throws IOException {
        PathUtils.copyDirectory(game, root.resolve(name));
        return root.resolve(name);
    }

    /** Saves where a Lanyard that knew games by their path alone kept them. */
    private Path savesByPath(Path game) throws IOException {
        Path data = games.resolve(game.getFileName() + "-"
                + HexFormat.of().toHexDigits(game.toString().hashCode()));
        FileTree.write(data.resolve("saves.db"), new byte[1]);
        return data;
    }

    @Test
    void theSavesFollowAFolderThatIsMovedAndRenamed() throws IOException {
        Path game = newGame("quest");
        Start first = play(game);

        assertThat(first.notice()).isEmpty();
        assertThat(play(move(game, "elsewhere/我的 100% game"))).isEqualTo(first);
        assertThat(play(move(root.resolve("elsewhere/我的 100% game"), "quest"))).isEqualTo(first);
    }

    @Test
    void aCopyHasItsOwnSavesAndIsToldHowToShare() throws IOException {
        Path game = newGame("quest");
        Start original = play(game);
        Path copy = copy(game, "experiment");

        Start copied = play(copy);

        assertThat(copied.data()).isNotEqualTo(original.data());
        assertThat(copied.notice()).contains("a copy of " + game, "--data \"" + original.data() + "\" --remember");
        assertThat(play(move(copy, "a"))).isEqualTo(new Start(copied.data(), ""));
        assertThat(play(move(game, "b"))).isEqualTo(original);
    }

    @Test
    void aCopyThatAsksSharesTheSavesFromThenOn() throws IOException {
        Path game = newGame("quest");
        Start original = play(game);
        Path copy = copy(game, "experiment");

        new DataChoice(games, copy).remember(original.data());

        assertThat(play(move(copy, "moved"))).isEqualTo(original);
        assertThat(play(game)).isEqualTo(original);
    }

    @Test
    void aCloneTakesNoSavesEvenWhileTheOriginalIsAway() throws IOException {
        Path game = newGame("quest");
        Start original = play(game);
        Path away = move(game, "away");

        Start clone = play(folder("clone", "quest"));

        assertThat(away.resolve(".lanyard/local/.gitignore")).hasContent("*");
        assertThat(clone.data()).isNotEqualTo(original.data());
        assertThat(clone.notice()).contains("no saves yet", "--data \"" + original.data() + "\" --remember");
        assertThat(play(away)).isEqualTo(original);
    }

    @Test
    void aNewGameInThePlaceOfOneThatMovedDoesNotTakeItsSaves() throws IOException {
        Start original = play(newGame("quest"));
        Path moved = move(root.resolve("quest"), "old");

        Start second = play(newGame("quest"));

        assertThat(second.data()).isNotEqualTo(original.data());
        assertThat(play(moved)).isEqualTo(original);
        assertThat(play(root.resolve("quest")).data()).isEqualTo(second.data());
    }

    @Test
    void aFolderThatLosesItsIdOrIsCopiedOverKeepsItsSaves() throws IOException {
        Path game = newGame("quest");
        Start original = play(game);
        Path deployed = copy(game, "deployed");
        Path deployedData = play(deployed).data();

        FileTree.delete(game.resolve(".lanyard"));
        assertThat(play(game)).isEqualTo(original);
        FileTree.delete(deployed);
        assertThat(play(copy(game, "deployed"))).isEqualTo(new Start(deployedData, ""));
    }

    @Test
    void aDataFolderThatIsNamedAfterTheGamesPathIsFoundAndFollowsFromThenOn() throws IOException {
        Path game = folder("quest", "quest");
        Start expected = new Start(savesByPath(game), "");
        savesByPath(root.resolve("unrelated"));

        assertThat(play(game)).isEqualTo(expected);
        assertThat(play(move(game, "moved"))).isEqualTo(expected);
    }

    @Test
    void aGameThatMovedBeforeItHadAnIdIsToldOfItsSaves() throws IOException {
        Path lost = savesByPath(root.resolve("My Quest"));
        Path unrelated = savesByPath(root.resolve("racing"));

        assertThat(play(folder("renamed", "my-quest")).notice())
                .contains("--data \"" + lost + "\" --remember")
                .doesNotContain(unrelated.toString());
        assertThat(play(jar("unknown.jar", "1")).notice()).contains(lost.toString(), unrelated.toString());
        assertThat(play(newGame("brand-new")).notice()).isEmpty();
    }

    @Test
    void theSavesFollowAJarThatIsRenamedOrRebuiltAndMovedButNotACopy() throws IOException {
        Path jar = jar("quest.jar", "1");
        Start original = play(jar);

        Path renamed = move(jar, "dist/final.jar");
        assertThat(play(renamed)).isEqualTo(original);
        Path rebuilt = move(jar("dist/final.jar", "2"), "other/final.jar");
        assertThat(play(rebuilt)).isEqualTo(original);

        Start copied = play(Files.copy(rebuilt, root.resolve("copy.jar")));
        assertThat(copied.data()).isNotEqualTo(original.data());
        assertThat(copied.notice()).contains(original.data() + " (used by " + rebuilt + ")");
    }

    @Test
    void aJarThatOnlyResemblesOneThatHasGoneIsOfferedItsSaves() throws IOException {
        Start original = play(jar("quest-1.0.jar", "1"));
        Files.delete(root.resolve("quest-1.0.jar"));

        Start next = play(jar("quest-1.1.jar", "2"));

        assertThat(next.data()).isNotEqualTo(original.data());
        assertThat(next.notice()).contains("--data \"" + original.data() + "\" --remember");
    }
}
