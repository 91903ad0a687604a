package dev.lanyard.panel.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.panel.json.JsonRow;
import dev.lanyard.panel.model.GameOffer;
import dev.lanyard.panel.model.ScriptedServer;
import dev.lanyard.panel.past.ScriptedPast;
import dev.lanyard.panel.past.SourceViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StateViewModelTest {
    private static final String STATE = """
            {"now":1500,"state":{"my.Game$Scores":{"best":%s}},
             "players":[{"who":{"id":7,"name":"ann","character":"ann"},"connected":true,"state":{"a.Bag":1,"b.Bag":2}}],
             "rooms":[{"id":"Match-1","type":"my.Match","players":[7],"state":{"round":2}}],
             "timers":[{"id":4,"due":1540,"interval":40,"owner":{"player":null,"room":"Match-1"},"type":null},
                       {"id":5,"due":2500,"interval":0,"owner":{"player":7},"type":"my.Respawn","event":{}}]}""";

    private final ScriptedServer server = new ScriptedServer();
    private final ScriptedPast past = new ScriptedPast();
    private final SourceViewModel source = new SourceViewModel(past, Path.of("data"), server.background);
    private final StateViewModel model = new StateViewModel(
            server.serverModel,
            new GameOffer(server.serverModel),
            server.desktop,
            server.background,
            source,
            Path.of("game"));

    @BeforeEach
    void show() {
        server.offer = new Detail.Offer(
                List.of(),
                List.of(new Detail.GameCommand("give", "give PLAYER GOLD"), new Detail.GameCommand("spawn", "spawn")));
        server.reply = Reply.done(STATE.replace("%s", "1"));
        server.tick();
        model.setShown(true);
        server.settle();
    }

    @Test
    void thingsGoByReadableNames() {
        assertThat(model.tree.rows.get())
                .map(row -> row.name() + " " + row.value())
                .containsExactly(
                        "Game time (s) 1.5",
                        "Rooms {1}",
                        "Match-1 {players: [1], Match: {1}}",
                        "Players {1}",
                        "ann {id: 7, connected: true, Bag: 1, b.Bag: 2}",
                        "Game {1}",
                        "Scores {best: 1}",
                        "Timers {2}",
                        "tick of Match-1 #4 {due in (ms): 40, every (ms): 40}",
                        "Respawn of ann #5 {due in (ms): 1000, event: {}}");
    }

    @Test
    void anObjectInTwoPlacesIsShownOnceAndNamedByItsPath() {
        server.reply = Reply.done(
                STATE.replace("%s", "{\"@id\":1,\"@items\":[4]}").replace("\"a.Bag\":1", "\"a.Bag\":{\"@ref\":1}"));
        server.beat(4);

        assertThat(model.tree.rows.get())
                .map(row -> row.name() + " " + row.value())
                .contains("Scores {best: [1]}")
                .anyMatch(row -> row.startsWith("ann ") && row.contains("the same as Game/Scores/best"));
    }

    @Test
    void whatAStepChangedStaysMarkedWhileNothingElseHappens() {
        server.reply = Reply.done(STATE.replace("%s", "2"));
        model.step();
        server.beat(10);
        assertThat(server.commands).contains(new Command.Step());
        assertThat(model.tree.rows.get())
                .filteredOn(JsonRow::changed)
                .map(JsonRow::name)
                .containsExactly("Scores");
    }

    @Test
    void aLargeStateIsReadLessOftenAndNoneWhileHiddenOrInTheDebugger() {
        assertThat(readsIn(20)).isEqualTo(10);
        server.reply = Reply.done(STATE.replace("%s", '"' + "x".repeat(500_000) + '"'));
        assertThat(readsIn(20)).isEqualTo(2);

        model.setShown(false);
        assertThat(readsIn(20)).isZero();
        server.debugging = new Debugging(false, true, 5005, false, 0, null);
        server.tick();
        model.setShown(true);
        assertThat(readsIn(20)).isZero();
        assertThat(model.summary.get()).contains("paused in the debugger");
    }

    @Test
    void aCommandShowsItsUsageAndKeepsQuotedWordsTogether() {
        model.console.line.set("gi");
        assertThat(model.console.usage.getValue()).isEqualTo("give PLAYER GOLD");
        model.console.line.set(" give \"ann lee\"  5");
        server.reply = Reply.done("Given.");
        model.console.run();
        server.settle();
        assertThat(server.commands).endsWith(new Command.Run("give", List.of("ann lee", "5")));
        assertThat(model.console.outcome.get().text()).isEqualTo("Given.");
    }

    @Test
    void theTreeShowsTheCursorsMomentAndNoLiveStateUntilItIsLiveAgain() {
        model.cursor.moment.set(Optional.of(past.event(42)));
        assertThat(readsIn(20)).isZero();
        assertThat(row("Scores").value()).isEqualTo("{best: 42}");

        model.cursor.goLive();
        server.beat(1);
        assertThat(row("Scores").value()).isEqualTo("{best: 1}");
    }

    @Test
    void aLiveStateThatWasOnItsWayDoesNotCoverTheCursors() {
        server.reply = Reply.done(STATE.replace("%s", "2"));
        server.beat(1);
        server.serverModel.beat();
        server.uiWork.remove().run();
        assertThat(server.uiWork).isNotEmpty();
        model.cursor.moment.set(Optional.of(past.event(42)));
        server.settle();
        assertThat(row("Scores").value()).isEqualTo("{best: 42}");
    }

    @Test
    void aMomentThatCannotBeReplayedShowsWhyAndNoOtherState() {
        past.problem = new ProblemException("The replay differs.", "Heed the warnings.");
        model.cursor.moment.set(Optional.of(past.event(42)));
        assertThat(model.tree.rows.get()).isEmpty();
        assertThat(model.empty.getValue()).contains("The replay differs.");
    }

    @Test
    void trailsAreFetchedOnceTheCursorRests() {
        model.cursor.moment.set(Optional.of(past.event(42)));
        server.beat(1);
        assertThat(past.statesRead).containsExactly(42L);
        server.beat(10);
        assertThat(past.statesRead).containsExactly(42L, 22L, 26L, 30L, 34L, 38L);
    }

    @Test
    void selectingAPlayerShowsTheirViewsAtTheCursor() {
        model.tree.selection.set(List.of("Players", "ann"));
        model.cursor.moment.set(Optional.of(past.event(42)));
        assertThat(model.side.get()).isEqualTo(StateViewModel.Side.VIEWS);
        assertThat(model.views.tree.rows.get())
                .map(row -> row.name() + " " + row.value())
                .containsExactly("Board {1}", "ann 42");
    }

    @Test
    void onlyTheGamesOwnLiveValuesAreEdited() {
        model.tree.reveal(List.of("Game", "Scores", "best"));
        model.tree.reveal(List.of("Players", "ann"));
        assertThat(model.tree.rows.get())
                .filteredOn(model::canEdit)
                .map(JsonRow::name)
                .containsExactly("best");
        server.desktop.answer = "9";
        model.edit(row("best"));
        assertThat(server.commands).endsWith(new Command.SetValue("Game/Scores/best", "9"));

        model.cursor.moment.set(Optional.of(past.event(42)));
        assertThat(model.canEdit(row("best"))).isFalse();
    }

    private JsonRow row(String name) {
        return model.tree.rows.get().stream()
                .filter(row -> row.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private int readsIn(int beats) {
        server.commands.clear();
        server.beat(beats);
        return server.asked(Command.State.class).size();
    }
}
