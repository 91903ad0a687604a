package dev.lanyard.storage.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.storage.project.BuildStore;
import dev.lanyard.storage.project.GameClasses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildsThatRanTest {
    private static final String SOURCE = """
            import dev.lanyard.api.*;

            public final class Noisy implements Controller {
                @OnJoin
                void join() {
                    new java.io.File("visitors.txt").delete();
                }
            }
            """;

    @TempDir
    Path folder;

    private Path game;
    private JournalFolder journals;
    private String id;

    @BeforeEach
    void store() throws IOException {
        game = folder.resolve("game");
        journals = JournalFolder.in(folder.resolve("data"));
        Files.writeString(Files.createDirectories(game.resolve("src/main/java")).resolve("Noisy.java"), SOURCE);
        try (GameClasses classes = GameClasses.open(game)) {
            id = new BuildStore(journals.builds(), folder.resolve("trusted")).keep(classes);
        }
    }

    @Test
    void theUsersOwnBuildRunsOnlyAfterTheyAgreeToItsSideEffects() {
        try (BuildsThatRan builds = BuildsThatRan.of(journals, folder.resolve("trusted"), () -> game)) {
            assertThat(builds.question(List.of(id))).contains("side effects", "Noisy.java:6");
            assertThatThrownBy(() -> builds.apply(id)).isInstanceOf(ProblemException.class);

            builds.agree();

            assertThat(builds.apply(id).handlers()).hasSize(1);
        }
    }

    @Test
    void theGamesOwnCodeStandsInForAMissingBuildAndOnRequestForOneFromElsewhere() throws IOException {
        Files.writeString(game.resolve("src/main/java/Noisy.java"), SOURCE.replaceFirst("new java.*", ""));
        try (BuildsThatRan builds = BuildsThatRan.of(journals, folder.resolve("another user"), () -> game)) {
            assertThat(builds.question(List.of(id))).contains("not built or run by you");
            assertThat(builds.apply("").handlers()).hasSize(1);

            assertThat(builds.replaceUntrusted(List.of(id))).isTrue();

            assertThat(builds.apply(id)).isSameAs(builds.apply(""));
        }
    }
}
