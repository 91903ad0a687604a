package dev.lanyard.panel.past;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.ScriptedServer;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ActionsViewModelTest extends Looking {
    private final ActionsViewModel actions =
            new ActionsViewModel(cursor, server.serverModel, server.desktop, Path.of("game"));

    @Test
    void aRewindAsksFirstAndEndsLive() {
        goTo(40);
        server.desktop.agrees = false;
        actions.rewind();
        assertThat(server.commands).isEmpty();
        server.desktop.agrees = true;
        actions.rewind();
        server.settle();
        assertThat(server.commands).containsExactly(new Command.RewindTo(400));
        assertThat(cursor.isLive()).isTrue();
    }

    @Test
    void aRecordingCannotRewindTheGame() {
        assertThat(actions.cannotRewind.getValue()).isFalse();
        source.open(Path.of("a.lanyard"));
        assertThat(actions.cannotRewind.getValue()).isTrue();
    }

    @Test
    void aDistinctErrorRewindsToJustBeforeItsLatestThrow() {
        past.mark(Past.Mark.Kind.ERROR, 100, "Shop.buy threw");
        past.mark(Past.Mark.Kind.ERROR, 500, "Shop.buy threw");
        past.mark(Past.Mark.Kind.ERROR, 501, "Shop.sell threw");
        actions.rewindBefore(
                new DistinctError("Shop.buy", "", "", "", 2, past.event(501).epochMillis()));
        actions.rewindBefore(new DistinctError("Shop.buy", "", "", "", 2, ScriptedPast.START - 60_000));
        server.settle();
        assertThat(server.commands).containsExactly(new Command.RewindTo(4990));
        assertThat(server.desktop.warnings).singleElement().asString().contains("not in the game's journal any more");
    }

    @Test
    void anErrorsRowWithoutAMarkRewindsToTheEventBefore() {
        LogLine line = ScriptedServer.line(Level.ERROR, "Shop.buy threw");
        EventRow row = EventRow.of(new Past.Row(past.event(42), 0, null, line), Optional.empty());
        assertThat(row.wentWrong()).isTrue();
        actions.rewindBefore(row);
        server.settle();
        assertThat(server.commands).containsExactly(new Command.RewindTo(410));
    }

    @Test
    void theCursorsEventIsDebuggedAndSavedAsATest() {
        goTo(42);
        actions.debug();
        actions.saveAsTest();
        server.settle();
        assertThat(actions.debugged.get()).contains("4.200 s", "127.0.0.1:5042");
        assertThat(server.desktop.path).isEqualTo(Path.of("game", "Event42Test.java"));
    }
}
