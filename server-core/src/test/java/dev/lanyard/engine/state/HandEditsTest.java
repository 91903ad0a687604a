package dev.lanyard.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandEditsTest {
    private final StateCodec states = new StateCodec(List.of());

    enum Rank {
        PAGE,
        KNIGHT
    }

    record Level(int value) {
        Level {
            value = Math.min(value, 99);
        }
    }

    static final class Hero {
        int gold = 5;
        float speed = 0.1f;
        Rank rank = Rank.PAGE;
        Level level = new Level(1);
        Set<String> titles = new TreeSet<>(List.of("a", "b"));
    }

    static final class Family {
        List<Child> children = new ArrayList<>();
    }

    static final class Child {
        Family family;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "gold":5   | "gold":5,"glod":1   | Hero has no place for glod
            "value":1  | "value":1,"x":1     | Hero/level has no place for x
            "gold":5,  | ''                  | Hero/gold is missing
            "gold":5   | "gold":5,"gold":6   | Duplicate field 'gold'
            "gold":5   | "gold":5.5          | Hero/gold
            "gold":5   | "gold":3000000000   | Hero/gold
            "gold":5   | "gold":null         | Hero/gold
            "gold":5   | "gold":"5"          | Hero/gold
            0.1        | 0.123456789012      | Hero/speed
            PAGE       | KING                | Hero/rank
            "value":1  | "value":100         | Hero/level
            "b"        | "a"                 | Hero/titles
            "gold":5   | "gold":             | The JSON is wrong in line 1
            """)
    void whatTheClassWouldNotHoldExactlyIsRefusedByName(String from, String to, String message) {
        assertThatThrownBy(() -> edit(from, to))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("@Dropped");
    }

    @Test
    void aSetMayBeWrittenInAnyOrderAndAFloatAsAWholeNumber() {
        assertThat(edit("\"a\"", "\"z\",\"a\"").titles).containsExactly("a", "b", "z");
        assertThat(edit("0.1", "2").speed).isEqualTo(2f);
    }

    @Test
    void indentingChangesNoNumber() {
        assertThat(HandEdits.indented("{\"a\":[-0.0,1.10,12345678901234567890]}"))
                .isEqualTo("{\n  \"a\": [\n    -0.0,\n    1.10,\n    12345678901234567890\n  ]\n}");
    }

    @Test
    void whatReferredToAnEditedObjectStillDoes() {
        Family family = new Family();
        family.children.add(new Child());
        family.children.get(0).family = family;
        String shown = HandEdits.indented(states.write(family).value().text());
        states.restoreInto(family, HandEdits.checked(states, "Family", shown, Family.class));
        assertThat(family.children.get(0).family).isSameAs(family);
    }

    private Hero edit(String from, String to) {
        String json = states.write(new Hero()).value().text();
        assertThat(json).contains(from);
        return states.restore(HandEdits.checked(states, "Hero", json.replace(from, to), Hero.class), Hero.class, true);
    }
}
