package dev.lanyard.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lanyard.admin.Past;
import dev.lanyard.admin.Past.Mark;
import dev.lanyard.admin.Past.Moment;
import dev.lanyard.admin.Past.Row;
import dev.lanyard.admin.Past.ValueChange;
import dev.lanyard.admin.Timeline;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.JournalSegments;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.journal.RecordingSegments;
import dev.lanyard.engine.replay.ChangeSearch;
import dev.lanyard.engine.replay.Cursor;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.engine.replay.RowSearch;
import dev.lanyard.storage.journal.RecordingMaker;
import dev.lanyard.storage.project.BuildStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookingTest extends Scenario {
    private PastIndex journal() {
        machine.game.core.journal.seal();
        return new PastIndex(new JournalSegments(machine.disk, machine.game.core.journal.number()));
    }

    private GameDefinition build(String id) {
        return machine.builds.open(id).definition();
    }

    private List<ValueChange> changes(String path, String condition) {
        ChangeSearch search = new ChangeSearch(journal(), this::build, path, condition);
        return Stream.generate(search::next)
                .takeWhile(Objects::nonNull)
                .flatMap(List::stream)
                .toList();
    }

    private void pay(int times) {
        for (int i = 0; i < times; i++) {
            ann.trade(Market.Deal.PAY, "bob");
            machine.pass(100);
            settle();
        }
    }

    @Test
    void aChangeNamesItsPlayerMethodAndMessageAndAConditionPicksAmongThem() {
        pay(4);

        List<ValueChange> found = changes("Rooms/*/Stall/deals", ">= 3");

        assertThat(found)
                .extracting(
                        ValueChange::path,
                        ValueChange::before,
                        ValueChange::after,
                        ValueChange::player,
                        ValueChange::method)
                .containsExactly(
                        tuple("Rooms/Stall-1/Stall/deals", "2", "3", "ann", "Trader.trade"),
                        tuple("Rooms/Stall-1/Stall/deals", "3", "4", "ann", "Trader.trade"));
        assertThat(found.get(0).message()).startsWith("Trade ").contains("\"serial\":3");
        assertThat(changes("Rooms/Stall-1/Stall/ticks", "= 2"))
                .extracting(ValueChange::message)
                .containsExactly("a tick");
    }

    @Test
    void everyKindOfPlaceInTheTreeCanBeWatched() {
        pay(2);

        assertThat(changes("Rooms/Stall-1/players", ""))
                .extracting(ValueChange::after)
                .containsExactly("[\"ann\"]", "[\"ann\",\"bob\"]");
        assertThat(changes("Game/Diary/lines/1", ""))
                .singleElement()
                .extracting(ValueChange::before)
                .isNull();
        assertThat(changes("Game/Diary/lines/11", "")).isEmpty();
        assertThat(changes("Game/Diary", "")).hasSize(2);
        assertThat(changes("Players/bob", ""))
                .extracting(ValueChange::path)
                .contains("Players/bob/connected", "Players/bob/Purse");
        assertThat(changes("Timers/*/every (ms)", ""))
                .extracting(ValueChange::after)
                .contains("100");
    }

    @Test
    void aSearchThatEncodesNoMessagesStillSeesWhatFollowedFromOneThatCouldNotBeSent() {
        ann.trade(Market.Deal.FORGE, "bob");
        settle();

        assertThat(changes("Game/Diary/forgeries", "= 1")).hasSize(1);
    }

    @Test
    void whatIsNoPathOrNoConditionIsRefused() {
        assertThatThrownBy(() -> changes("ann/gold", "")).hasMessageContaining("is not a path");
        assertThatThrownBy(() -> changes("Game", "< few")).hasMessageContaining("is not a condition");
    }

    @Test
    void aPlayersViewsAreThoseOfTheMomentAndAStepByTickPassesOverRequests() {
        pay(4);
        PastIndex index = journal();
        Cursor cursor = new Cursor(index, this::build);

        Moment last = index.step(index.first().position(), Past.Step.TICK, 4);
        Moment earlier = index.step(last.position(), Past.Step.TICK, -2);

        assertThat(cursor.views(last.position(), "bob").get("Board")).contains("\"ticks\":4");
        assertThat(cursor.views(earlier.position(), "bob").get("Board")).contains("\"ticks\":2");
        assertThat(cursor.views(index.first().position(), "bob")).isEmpty();
    }

    @Test
    void rowsAreFoundOnBothSidesOfAMomentAndAcrossAReload() {
        pay(2);
        machine.edit();
        settle();
        pay(2);
        PastIndex index = journal();
        Cursor cursor = new Cursor(index, this::build);
        long reload = index.marks().stream()
                .filter(mark -> mark.kind() == Mark.Kind.RELOAD)
                .findFirst()
                .orElseThrow()
                .at()
                .position();

        List<Row> all = new RowSearch(index, cursor, "", List.of()).around(reload, 1000, 1000, () -> true);
        List<Row> found = new RowSearch(index, cursor, "\"DEAL\":", List.of()).around(reload, 1, 5, () -> true);

        List<Row> trades =
                all.stream().filter(row -> row.message().type().equals("Trade")).toList();
        assertThat(trades).hasSize(4);
        assertThat(found).isEqualTo(trades.subList(1, 4));
        assertThat(all)
                .doesNotHaveDuplicates()
                .isSortedAccordingTo(Comparator.comparingLong(row -> row.at().position()));
    }

    @Test
    void aReplayThatDiffersSaysFromWhere() {
        pay(1);
        Moment trade = changes("Rooms/*/Stall/deals", "= 1").get(0).at();
        PastIndex index = journal();
        Market.whim = 5;

        assertThat(new Cursor(index, this::build).differenceBefore(trade.position()))
                .isEqualTo(trade);
    }

    @Test
    void anExceptionIsMarkedWithTheMomentJustBeforeIt() {
        pay(1);
        Market.exit = () -> {
            throw new IllegalStateException("no change");
        };
        bob.trade(Market.Deal.POISON, "ann");
        assertThatThrownBy(this::settle).hasMessageContaining("no change");
        PastIndex index = journal();

        Mark error = index.marks().stream()
                .filter(mark -> mark.kind() == Mark.Kind.ERROR)
                .findFirst()
                .orElseThrow();

        assertThat(error.text()).isEqualTo("Trader.trade threw java.lang.IllegalStateException: no change");
        assertThat(error.before()).isEqualTo(index.step(error.at().position(), Past.Step.EVENT, -1));
        assertThat(new RowSearch(index, new Cursor(index, this::build), "no change", List.of())
                        .around(error.at().position(), 5, 0, () -> true))
                .anyMatch(row -> row.line() != null && row.at().equals(error.at()));
    }

    @Test
    void theEventThatEndedTheGameIsShownButRunsOnlyForADebugger(@TempDir Path folder) throws IOException {
        pay(1);
        long number = machine.game.core.journal.number();
        ann.trade(Market.Deal.POISON, "bob");
        for (int turn = 0; machine.game != null; turn++) {
            machine.advance(turn % Machine.TURNS);
        }
        Path file = folder.resolve("crash.lanyard");
        new RecordingMaker(new JournalReader(machine.disk, number), new BuildStore(folder, folder), null)
                .write(
                        file,
                        new RecordingMaker.Request("market", "", "crash", "", true, true),
                        messages -> new Timeline(messages, List.of(), List.of()));
        AtomicInteger exits = new AtomicInteger();
        Market.exit = exits::incrementAndGet;
        PastIndex index = new PastIndex(new RecordingSegments(new RecordingFile(file)));
        Cursor cursor = new Cursor(index, this::build);
        Mark crash = index.marks().get(index.marks().size() - 1);
        long end = crash.at().position();

        assertThat(crash.kind()).isEqualTo(Mark.Kind.CRASH);
        assertThat(cursor.state(end)).isEqualTo(cursor.state(crash.before().position()));
        assertThat(new RowSearch(index, cursor, "POISON", List.of()).around(end, 9, 9, () -> true))
                .singleElement()
                .matches(row -> row.message().outcome().contains("had not ended"));
        ChangeSearch search = new ChangeSearch(index, this::build, "Game", "");
        assertThat(Stream.generate(search::next).takeWhile(Objects::nonNull).flatMap(List::stream))
                .hasSize(1);
        Runnable event = cursor.justBefore(end);
        assertThat(exits).hasValue(0);

        event.run();
        event.run();
        assertThat(exits).hasValue(2);
    }
}
