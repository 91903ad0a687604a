package dev.lanyard.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class StateCodecTest {
    private final StateCodec codec = new StateCodec();

    record Cell(int x, int y) {}

    sealed interface Item {}

    record Sword(int damage) implements Item {}

    record Key() implements Item {}

    static final class Chest {
        final List<Item> items = new ArrayList<>();
    }

    static final class Dungeon {
        final Map<Cell, Chest> chests = new LinkedHashMap<>();
        Set<String> visited = new LinkedHashSet<>();
        SortedMap<Integer, String> scores = new TreeMap<>();
        int[][] grid = {{1, 2}, {3}};
        float odd = Float.NaN;
        long big = Long.MAX_VALUE;
        Chest boss;
    }

    @Test
    void aCopyKeepsValuesOrderRecordKeysAndSealedTypes() {
        Dungeon dungeon = new Dungeon();
        Chest chest = new Chest();
        chest.items.addAll(List.of(new Sword(3), new Key()));
        dungeon.chests.put(new Cell(9, 9), chest);
        dungeon.chests.put(new Cell(0, 0), new Chest());
        dungeon.visited.addAll(List.of("z", "a", "m"));
        dungeon.scores.put(2, "two");
        PlainData.checkType(Dungeon.class);

        Dungeon copy = codec.copy(dungeon);

        assertThat(copy)
                .usingRecursiveComparison()
                .withComparatorForType(Float::compare, Float.class)
                .isEqualTo(dungeon);
        assertThat(copy.chests.keySet()).containsExactly(new Cell(9, 9), new Cell(0, 0));
        assertThat(copy.visited).containsExactly("z", "a", "m");
        assertThat(copy.chests.get(new Cell(9, 9)).items).containsExactly(new Sword(3), new Key());
    }

    @Test
    void oneObjectInTwoPlacesIsRefusedWithBoth() {
        Dungeon dungeon = new Dungeon();
        dungeon.boss = new Chest();
        dungeon.chests.put(new Cell(0, 0), dungeon.boss);
        assertThatThrownBy(() -> codec.write(dungeon))
                .hasMessageContainingAll("Dungeon.boss", "Dungeon.chests", "its id");
    }

    @Test
    void aSetWhoseOrderVariesIsRefusedWithWhatToUse() {
        Dungeon dungeon = new Dungeon();
        dungeon.visited = Set.of("a", "b");
        assertThatThrownBy(() -> codec.write(dungeon))
                .hasMessageContainingAll("Dungeon.visited", "Set.of", "LinkedHashSet");
    }
}
