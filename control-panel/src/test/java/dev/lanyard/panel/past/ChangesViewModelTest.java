package dev.lanyard.panel.past;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesViewModelTest extends Looking {
    private static final String GOLD = "Players/ann/Purse/gold";

    private final ChangesViewModel changes = new ChangesViewModel(cursor);

    @Test
    void changesAppearAsTheyAreFoundAndAClickGoesThere() {
        goTo(25);
        ask();
        find(past.change(10, GOLD, 5), past.change(20, GOLD, -1));
        assertThat(changes.summary.get()).isEqualTo("2 changes. Searching…");
        find(past.change(30, GOLD, 4));
        past.search.complete(null);
        server.settle();
        assertThat(changes.summary.get()).isEqualTo("3 changes.");
        assertThat(changes.found.get().plot()).map(ChangeLog.Point::value).containsExactly(5.0, -1.0, 4.0);
        assertThat(changes.current.get())
                .map(ChangesViewModel::describe)
                .hasValue(GOLD + ": 0 → -1\nann · Shop.buy · Buy {}");

        changes.choose(changes.found.get().changes().get(0));
        assertThat(at()).isEqualTo(10);
    }

    @Test
    void aConditionGoesToTheFirstTimeThatItHeldAndEndsTheSearchBefore() {
        ask();
        CompletableFuture<Void> earlier = past.search;
        Consumer<List<Past.ValueChange>> late = past.found;
        changes.condition.set(" < 0");
        changes.search();
        server.settle();
        late.accept(List.of(past.change(10, GOLD, 5)));
        find(past.change(20, GOLD, -1));
        find(past.change(30, GOLD, -2));

        assertThat(earlier).isCancelled();
        assertThat(past.searches).containsExactly(GOLD, GOLD + " < 0");
        assertThat(at()).isEqualTo(20);
        assertThat(changes.summary.get()).startsWith("First < 0 at 2.000 s. 2 changes.");
    }

    @Test
    void aLongHistoryListsItsNewestChangesAndPlotsEverySpike() {
        ask();
        find(IntStream.range(0, 50_000)
                .mapToObj(n -> past.change(n, GOLD, n == 77 ? -9 : n % 3))
                .toArray(Past.ValueChange[]::new));
        assertThat(changes.found.get().changes())
                .hasSize(ChangeLog.KEPT)
                .last()
                .isEqualTo(past.change(49_999, GOLD, 1));
        assertThat(changes.found.get().plot())
                .hasSizeLessThan(2000)
                .map(ChangeLog.Point::value)
                .contains(-9.0);
    }

    @Test
    void severalValuesGetNoPlotAndAFailureKeepsWhatWasFound() {
        changes.find(List.of("Players", "*", "Purse"));
        server.settle();
        find(past.change(10, GOLD, 5), past.change(20, "Players/bob/Purse/gold", 1));
        past.search.completeExceptionally(new ProblemException("The replay differs.", "Heed the warnings."));
        server.settle();
        assertThat(changes.found.get().plot()).isEmpty();
        assertThat(changes.found.get().changes())
                .map(changes::brief)
                .containsExactly("ann/gold: 0 → 5", "bob/gold: 0 → 1");
        assertThat(changes.summary.get()).contains("The replay differs.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":{"n":1,"m":5},"b":2} | {"a":{"n":2,"m":5},"b":2} | a/n: 1 → 2
            {"items":["axe"]}         | {"items":["axe","bow"]}   | items/1: – → "bow"
            {"x":1,"y":1,"hp":9}      | {"x":2,"y":2,"hp":9}      | {"x":1,"y":1} → {"x":2,"y":2}
            -8.924512                 | -9.0654955                | -8.925 → -9.065
            [1,2]                     | [2]                       | [1,2] → [2]
            """)
    void aChangeOfAWholeObjectShowsOnlyWhatDiffers(String before, String after, String shown) {
        ask();
        find(new Past.ValueChange(past.event(1), GOLD, before, after, "", "", ""));
        assertThat(changes.found.get().changes()).map(changes::brief).containsExactly(shown);
    }

    @Test
    void aQuestionThatComesBeforeTheHistoryIsOpenIsAnsweredWhenItIs() {
        source.open(Path.of("a.lanyard"));
        ask();
        assertThat(past.searches).containsExactly(GOLD);
    }

    private void ask() {
        changes.find(List.of(GOLD.split("/")));
        server.settle();
    }

    private void find(Past.ValueChange... batch) {
        past.found.accept(List.of(batch));
        server.settle();
    }
}
