package dev.lanyard.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueAtPathTest {
    enum Mood {
        CALM,
        ANGRY
    }

    record Spot(int x, double y) {}

    static final class Unit {
        byte level = 1;
        String name = "a \"b\" é";
        Mood mood = Mood.CALM;
        Spot spot = new Spot(1, -0.0);
        List<Integer> bag = new ArrayList<>(List.of(1, 2));
        Set<String> tags = new HashSet<>(Set.of("x"));
        Map<String, Integer> scores = new LinkedHashMap<>(Map.of("a/b", 1));
    }

    static final class Holder {
        Unit unit;
        List<Integer> bag;
    }

    private final StateCodec states = new StateCodec(List.of(ValueAtPathTest.class.getNestMembers()));

    private List<Holder> set(String path, String value) {
        Holder first = new Holder();
        Holder second = new Holder();
        first.unit = new Unit();
        second.unit = first.unit;
        second.bag = first.unit.bag;
        List<Written.Root> roots = List.of(new Written.Root("A", first, false), new Written.Root("B", second, false));
        List<Holder> edited = HandEdits.withValue(states, roots, path, value).stream()
                .map(Holder.class::cast)
                .toList();
        assertThat(edited.get(1).unit).isSameAs(edited.get(0).unit);
        assertThat(edited.get(1).bag).isSameAs(edited.get(0).unit.bag);
        return edited;
    }

    private Unit unit(String path, String value) {
        return set(path, value).get(0).unit;
    }

    @Test
    void aSharedValueChangesEverywhereByEitherPathAndNothingElseDoes() {
        assertThat(unit("A/unit/level", "7"))
                .extracting(unit -> unit.level, unit -> unit.spot, unit -> unit.name)
                .containsExactly((byte) 7, new Spot(1, -0.0), new Unit().name);
        assertThat(unit("B/unit/spot/x", "-4").spot.x()).isEqualTo(-4);
        assertThat(unit("B/bag/1", "9").bag).containsExactly(1, 9);
        assertThat(unit("B/bag", "[5]").bag).containsExactly(5);
        assertThat(unit("A/unit/scores/a/b", "3").scores).containsEntry("a/b", 3);
        assertThat(unit("A/unit/tags", "[\"z\", \"y\"]").tags).containsOnly("y", "z");
        assertThat(unit("A/unit/spot", "{\"x\":2,\"y\":3}").spot).isEqualTo(new Spot(2, 3));
    }

    @Test
    void textNeedsNoQuotes() {
        assertThat(unit("A/unit/name", "7 up").name).isEqualTo("7 up");
        assertThat(unit("A/unit/name", "\"null\"").name).isEqualTo("null");
        assertThat(unit("A/unit/mood", "ANGRY").mood).isEqualTo(Mood.ANGRY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A/unit/level  | 200           | A/unit/level
            A/unit/level  | 1.5           | A/unit/level
            A/unit/level  | many          | A/unit/level
            A/unit/level  | null          | A/unit/level
            A/unit/level  | 1,"name":"x"  | The JSON is wrong
            A/unit/mood   | SAD           | A/unit/mood
            A/unit/spot   | {"x":1}       | A/unit/spot/y
            A/unit/tags   | ["x","x"]     | A/unit/tags
            A/unit/health | 1             | A/unit has no health
            A/unit/level/x | 1            | A/unit/level has no x
            A/unit/bag/2  | 1             | A/unit/bag has no 2
            A/unit/bag    | null          | also somewhere else
            A/unit        | {}            | also somewhere else
            A/bag         | {"@ref":1}    | cannot refer
            C/unit        | 1             | nothing at C/unit
            """)
    void whatTheStateCannotHoldExactlyIsRefusedByName(String path, String value, String reason) {
        assertThatThrownBy(() -> set(path, value))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(reason);
    }
}
