package dev.lanyard.panel.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.panel.model.Background;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonViewModelTest {
    private final JsonViewModel tree = new JsonViewModel(new Background(Runnable::run, Runnable::run), 0);

    @Test
    void openBranchesStayOpenAndWhatChangedIsMarked() {
        tree.update(JsonViewModel.parse("{\"ann\":{\"hp\":9,\"x\":1},\"bob\":{\"hp\":5},\"cy\":{\"hp\":1}}"));
        assertThat(lines()).containsExactly("ann {hp: 9, x: 1}", "bob {hp: 5}", "cy {hp: 1}");
        tree.setOpen(tree.rows.get().get(0), true);

        tree.update(JsonViewModel.parse("{\"ann\":{\"hp\":7,\"x\":1},\"bob\":{\"hp\":4},\"cy\":{\"hp\":1}}"));
        assertThat(lines()).containsExactly("ann {2}", "ann/hp 7 *", "ann/x 1", "bob {hp: 4} *", "cy {hp: 1}");
    }

    @Test
    void aSearchOpensTheWayToEachMatchAndHidesTheRest() {
        tree.show("{\"room\":{\"heroes\":[{\"name\":\"Ann\",\"hp\":9},{\"name\":\"Bob\"}],\"round\":2}}");
        tree.search.set("ann");
        assertThat(lines())
                .containsExactly(
                        "room {2}",
                        "room/heroes [2]", "room/heroes/0 {2}", "room/heroes/0/name \"Ann\"", "room/heroes/0/hp 9");
        tree.search.set("");
        assertThat(lines()).containsExactly("room {heroes: [2], round: 2}");
    }

    @Test
    void aHugeArrayIsCutShortButSearchedWhole() {
        tree.show(IntStream.range(0, 50_000).boxed().toList().toString());
        assertThat(lines()).hasSize(Outline.MAX_CHILDREN + 1).endsWith("… 49,000 more are not listed");
        tree.search.set("49999");
        assertThat(lines()).containsExactly("49999 49999");
    }

    @Test
    void aBranchIsCopiedWhole() {
        tree.show("{\"a/b\":[{\"x\":1}]}");
        tree.setOpen(tree.rows.get().get(0), true);
        List<String> copied = new ArrayList<>();
        tree.text(tree.rows.get().get(1), copied::add);
        assertThat(copied).singleElement().asString().isEqualToIgnoringWhitespace("{\"x\":1}");
    }

    @Test
    void textThatIsNotJsonIsStillShown() {
        tree.show("{oops\n");
        assertThat(lines()).containsExactly(" \"{oops\\n\"");
    }

    private List<String> lines() {
        return tree.rows.get().stream()
                .map(row -> String.join("/", row.path()) + " " + row.value() + (row.changed() ? " *" : ""))
                .toList();
    }
}
