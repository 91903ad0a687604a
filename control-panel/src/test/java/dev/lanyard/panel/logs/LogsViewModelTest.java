package dev.lanyard.panel.logs;

import static dev.lanyard.panel.model.ScriptedServer.line;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import dev.lanyard.panel.model.ScriptedServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LogsViewModelTest {
    private final ScriptedServer server = new ScriptedServer();
    private final LogsViewModel model = new LogsViewModel(server.serverModel, server.desktop, Path.of("logs"));

    @BeforeEach
    void logThreeLines() {
        model.setShown(true);
        server.log(
                new LogLine(0, Role.GATEWAY, Level.INFO, "ann", "logged in", null),
                new LogLine(0, Role.GAME, Level.ERROR, "bob", "cast threw", "Boom\n  at Arena.fireball"),
                line(Level.DEBUG, "tick"));
    }

    @Test
    void linesAreFilteredBySourceLevelPlayerAndTextIncludingStacks() {
        model.source.set(Optional.of(Role.GAME));
        assertThat(shown()).containsExactly("cast threw", "tick");
        model.showOnly(Level.INFO, "");
        assertThat(shown()).containsExactly("logged in", "cast threw");
        model.showOnly(Level.DEBUG, "ann");
        assertThat(shown()).containsExactly("logged in");
        model.player.set("");
        model.search.set("FIREBALL");
        assertThat(shown()).containsExactly("cast threw");
    }

    @Test
    void aHeldLogStaysStillAndSaysWhatItMisses() {
        model.following.set(false);
        server.log(line(Level.INFO, "later"));
        server.droppedLogLines = 1200;
        server.tick();
        assertThat(shown()).hasSize(3);
        assertThat(model.summary.get()).contains("1 newer", "1,200 dropped");
        model.following.set(true);
        assertThat(shown()).endsWith("later");
    }

    @Test
    void aHiddenPageDoesNothingUntilItIsShown() {
        model.setShown(false);
        server.log(line(Level.INFO, "later"));
        assertThat(shown()).hasSize(3);
        model.setShown(true);
        assertThat(shown()).endsWith("later");
    }

    @Test
    void copiedLinesIncludeTheirStacks() {
        model.copy(List.of(model.rows.get(1)));
        assertThat(server.desktop.clipboard).endsWith("game ERROR [bob] cast threw\nBoom\n  at Arena.fireball");
    }

    @Test
    void clearingEmptiesThePageAndTheErrorCount() {
        model.clear();
        assertThat(shown()).isEmpty();
        assertThat(server.serverModel.log().errors().get()).isZero();
    }

    @Test
    void aWholeNameShowsThatPlayerAlone() {
        server.log(new LogLine(0, Role.GAME, Level.INFO, "anna", "joined", null));
        model.player.set("an");
        assertThat(shown()).containsExactly("logged in", "joined");
        model.player.set("ann");
        assertThat(shown()).containsExactly("logged in");
    }

    private List<String> shown() {
        return model.rows.stream().map(entry -> entry.line().text()).toList();
    }
}
