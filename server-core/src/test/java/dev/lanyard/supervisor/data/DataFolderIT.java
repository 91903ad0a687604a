package dev.lanyard.supervisor.data;

import static dev.lanyard.harness.ServeProcess.patiently;
import static dev.lanyard.supervisor.data.DataPermissionsTest.openIn;
import static dev.lanyard.supervisor.data.DataPermissionsTest.openToAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.Ring;
import dev.lanyard.files.FileTree;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.storage.journal.JournalFolder;
import dev.lanyard.supervisor.endpoint.AdminClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DataFolderIT {
    private Path root;
    private Path home;
    private Path game;

    @BeforeEach
    void makeGame(@TempDir Path temporary) throws IOException {
        root = temporary.toRealPath();
        home = root.resolve("home");
        game = Fixtures.game(Playground.class, root.resolve("quest"));
    }

    /** Serves a game without {@code --data}, and waits until it answers in the folder that is expected. */
    private ServeProcess serve(Path served, Path expected) {
        return ServeProcess.of(served.toString())
                .data(expected)
                .adjust(builder -> {
                    builder.command().removeAll(List.of("--data", expected.toString()));
                    builder.environment().put("LANYARD_HOME", home.toString());
                })
                .start();
    }

    private static void awaitJournal(ServeProcess server) {
        JournalFolder journal = JournalFolder.in(server.data());
        patiently().ignoreExceptions().untilAsserted(() -> {
            assertThat(journal.builds()).isDirectoryContaining("glob:**.zip");
            long newest = JournalReader.numbers(journal).get(0);
            assertThat(new JournalReader(journal, newest).state()).isEqualTo(Ring.State.RUNNING);
            assertThat(server.status().alerts()).noneMatch(alert -> alert.contains("journal cannot be written"));
        });
    }

    private Path dataOf(Path served) {
        return new DataChoice(home.resolve("games"), served).data();
    }

    @Test
    void aMovedGameIsServedFromItsDataFolderAndACopyIsToldHowToAskForIt() throws IOException {
        Path data = dataOf(game);
        try (ServeProcess server = serve(game, data)) {
            assertThat(Lanyard.run(home, "ctl", "ban", "mallory").status()).isZero();
            server.execute(new Command.Stop());
        }
        Path moved = Files.move(game, root.resolve("moved"));
        try (ServeProcess server = serve(moved, data)) {
            server.awaitOutput("This game has moved from " + game);
            assertThat(server.status().bans()).hasSize(1);
            server.execute(new Command.Stop());
        }
        Path copy = Fixtures.game(Playground.class, root.resolve("copy"));
        try (ServeProcess server = serve(copy, dataOf(copy))) {
            assertThat(server.status().bans()).isEmpty();
            assertThat(server.status().alerts()).singleElement().asString().contains(data + "\" --remember");
        }

        Lanyard.run(
                home,
                "gen",
                copy.toString(),
                "--data",
                data.toString(),
                "--remember",
                "--out",
                root + "/cs",
                "--web",
                root + "/js");
        assertThat(dataOf(copy)).isEqualTo(data);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no modes, and moves no folder that is in use.")
    void whatIsRemovedWhileTheServerRunsIsMadeAgainForTheOwnerAlone() throws IOException {
        Path data = dataOf(game);
        String settings = "[limits]\nplayers = 7\n";
        Files.writeString(openToAll(data.resolve("lanyard.toml")), settings);
        openToAll(data.resolve("logs/lanyard.1.log"));
        openToAll(data.resolve("recordings/old.lanyard"));

        try (ServeProcess server = serve(game, data)) {
            assertThat(openIn(data)).isEmpty();
            server.awaitOutput("is running at");

            for (String name : List.of("logs/lanyard.log", "logs", "admin.endpoint", "lanyard.lock", "")) {
                Files.move(
                        data.resolve(name),
                        Files.createTempDirectory(root, "bin").resolve("removed"));
                patiently().ignoreExceptions().untilAsserted(() -> {
                    assertThat(data.resolve("logs/lanyard.log")).content().contains("is running at");
                    assertThat(AdminClient.running(home)).containsExactly(new AdminClient(data));
                    assertThatThrownBy(() -> {
                                assertThat(data.resolve("lanyard.lock")).exists();
                                FolderLock.claim(data).close();
                            })
                            .hasMessageContaining("already running");
                });
            }
            assertThat(data.resolve("lanyard.toml")).hasContent(settings);

            awaitJournal(server);
            for (String name : List.of("journal/builds", "journal")) {
                Files.move(
                        data.resolve(name),
                        Files.createTempDirectory(root, "bin").resolve("removed"));
                awaitJournal(server);
            }

            Files.writeString(data.resolve("admin.endpoint"), "scribbled over");
            FileTree.delete(home.resolve("running"));
            patiently().until(() -> AdminClient.running(home).size() == 1);

            assertThat(server.execute(new Command.MarkBug("after", null)).ok()).isTrue();
            assertThat(server.execute(new Command.Export(data + "/playtest.zip"))
                            .ok())
                    .isTrue();
            assertThat(data.resolve("recordings")).isNotEmptyDirectory();
            assertThat(openIn(data)).allMatch(file -> file.startsWith(data.resolve("native")));

            server.killAndAwaitRestart(Role.GAME);
            server.awaitOutput("The world goes on");
        }
    }
}
