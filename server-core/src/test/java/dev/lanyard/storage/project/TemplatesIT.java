package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.files.FileTree;
import dev.lanyard.harness.Programs;
import dev.lanyard.tools.gen.Generator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TemplatesIT {
    @TempDir
    Path temporary;

    static List<String> templates() {
        return Templates.names();
    }

    @ParameterizedTest
    @MethodSource("templates")
    void everyTemplateIsAGameThatCompilesWithoutWarningsAndCanBeRecovered(String template) throws IOException {
        GameFolder game = Templates.create(temporary.resolve("game"), template);

        try (GameClasses classes = GameClasses.open(game.root())) {
            assertThat(classes.warnings()).isEmpty();
            assertThat(classes.sideEffects().inEvents()).isEmpty();
            assertThat(new GameDefinition(classes.all()).handlers()).isNotEmpty();
            assertThat(classes.all()).allMatch(type -> type.getName().startsWith("mygame."));
        }
        assertThat(game.web().resolve("lanyard.js")).isNotEmptyFile();
    }

    @Test
    void theStartersPageComesWithItsMessagesGenerated() throws IOException {
        GameFolder game = Templates.create(temporary.resolve("game"), Templates.DEFAULT);
        Path fresh = temporary.resolve("fresh");

        new Generator(game.root(), fresh, fresh, "").run();

        for (String name : List.of("messages.js", "messages.d.ts")) {
            assertThat(game.web().resolve("generated").resolve(name)).hasSameTextualContentAs(fresh.resolve(name));
        }
    }

    @Test
    void aFolderThatLacksTheSourcesOfTheApiAndTheTestKitGetsThemAtItsNextBuild() throws IOException {
        GameFolder game = Templates.create(temporary.resolve("game"), Templates.DEFAULT);
        Path jar = game.root().resolve(".lanyard/lanyard-sources.jar");
        Files.delete(jar);

        game.build();

        try (FileTree sources = FileTree.open(jar)) {
            assertThat(sources.names("")).contains("dev/lanyard/testkit/TestGame.java");
            assertThat(Programs.ROOT.resolve("shared/src/main/java/dev/lanyard/api/Player.java"))
                    .hasBinaryContent(sources.read("dev/lanyard/api/Player.java"));
        }
    }

    @Test
    void aFolderWithFilesInItIsLeftAlone() throws IOException {
        Files.writeString(temporary.resolve("pom.xml"), "mine");

        assertThatThrownBy(() -> Templates.create(temporary, Templates.DEFAULT))
                .hasMessageContaining("not an empty folder");

        assertThat(temporary.toFile().list()).containsExactly("pom.xml");
    }

    @Test
    void anUnknownTemplateIsAnsweredWithTheKnownOnes() {
        assertThatThrownBy(() -> Templates.create(temporary, "../bin"))
                .hasMessageContaining("Choose one of starter, arena");
    }

    @Test
    void mavenTestsAFolderThatHasALibraryAndAProtoFileAndWasMovedElsewhere() throws IOException {
        GameFolder game = Templates.create(temporary.resolve("game"), Templates.DEFAULT);
        Libraries.writeDice(game.root().resolve("lib/R&D dice.jar"), 4, temporary.resolve("scratch"));
        FileTree.write(
                game.protos().resolve("save.proto"),
                "syntax = \"proto3\"; import \"lanyard.proto\"; message Slot { lanyard.Heartbeat last = 1; }"
                        .getBytes(UTF_8));
        Files.writeString(
                game.root().resolve("src/main/java/Uses.java"), "class Uses { dice.Dice dice; Save.Slot slot; }");
        game.build();
        Path moved = Files.move(game.root(), temporary.resolve("队友的 game"));

        Path maven = Programs.ROOT.resolve(File.separatorChar == '\\' ? "mvnw.cmd" : "mvnw");
        ProcessBuilder test = new ProcessBuilder(maven.toString(), "-B", "test").directory(moved.toFile());
        test.environment().put("JAVA_HOME", System.getProperty("java.home"));
        test.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        test.environment().remove("MAVEN_PROJECTBASEDIR");

        assertThat(Programs.run(test))
                .contains("Tests run: 1, Failures: 0, Errors: 0")
                .doesNotContain("problems were encountered");
    }
}
