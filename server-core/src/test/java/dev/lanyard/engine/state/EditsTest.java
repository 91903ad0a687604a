package dev.lanyard.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Dropped;
import dev.lanyard.api.Was;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Reading into an edited class keeps each value as it is, or says what it would lose. */
@SuppressWarnings({"UnusedVariable", "ArrayRecordComponent", "SameNameButDifferent"})
class EditsTest {
    private static final StateCodec CODEC = new StateCodec(List.of());

    private static Loaded edit(Object value, Class<?> type) {
        Shape shape = Shape.parse(CODEC.shapeOf(value.getClass()).text());
        return CODEC.load(List.of(new Loaded.Root("Save", CODEC.write(value).value(), type, shape, true)));
    }

    private static <T> T intact(Object value, Class<T> type) {
        return type.cast(edit(value, type).whole().value());
    }

    private static String lost(Object value, Class<?> type) {
        return Loss.describe(edit(value, type).losses());
    }

    enum Color {
        RED,
        GREEN,
        BLUE
    }

    record Int(int v) {}

    record Whole(long v) {}

    record Octet(byte v) {}

    record Boxed(Integer v) {}

    record Flag(boolean v) {}

    record Single(float v) {}

    record Twice(double v) {}

    record Text(String v) {}

    record Letter(char v) {}

    record Named(Color v) {}

    record Bytes(byte[] v) {}

    record Ints(List<Integer> v) {}

    record Octets(List<Byte> v) {}

    record IntSet(Set<Integer> v) {}

    record Sorted(SortedSet<Integer> v) {}

    record ByInt(Map<Integer, Integer> v) {}

    record ByOctet(Map<Byte, Integer> v) {}

    record ByText(Map<String, Integer> v) {}

    record Nested(Int v) {}

    record Clamped(int v) {
        Clamped {
            v = Math.min(v, 100);
        }
    }

    record Checked(int v) {
        Checked {
            Objects.checkIndex(v, 100);
        }
    }

    static Stream<Arguments> lossy() {
        return Stream.of(
                Arguments.of(new Int(37), Flag.class),
                Arguments.of(new Int(1), Flag.class),
                Arguments.of(new Int(2), Named.class),
                Arguments.of(new Int(200), Octet.class),
                Arguments.of(new Int(65), Letter.class),
                Arguments.of(new Int(37), Text.class),
                Arguments.of(new Int(16_777_217), Single.class),
                Arguments.of(new Int(1), Ints.class),
                Arguments.of(new Int(1), Nested.class),
                Arguments.of(new Int(150), Clamped.class),
                Arguments.of(new Int(150), Checked.class),
                Arguments.of(new Whole(1L << 31), Int.class),
                Arguments.of(new Whole((1L << 53) + 1), Twice.class),
                Arguments.of(new Boxed(null), Int.class),
                Arguments.of(new Flag(true), Int.class),
                Arguments.of(new Twice(1.5), Int.class),
                Arguments.of(new Twice(-0.0), Int.class),
                Arguments.of(new Twice(Double.NaN), Int.class),
                Arguments.of(new Twice(Double.NaN), Text.class),
                Arguments.of(new Twice(Math.PI), Single.class),
                Arguments.of(new Twice(1e300), Single.class),
                Arguments.of(new Text("5"), Int.class),
                Arguments.of(new Text("NaN"), Twice.class),
                Arguments.of(new Text("ab"), Letter.class),
                Arguments.of(new Text("abcd"), Bytes.class),
                Arguments.of(new Text("red"), Named.class),
                Arguments.of(new Bytes(new byte[] {1, 2, 3}), Text.class),
                Arguments.of(new Ints(List.of(1, 200)), Octets.class),
                Arguments.of(new Ints(List.of(1, 1)), IntSet.class),
                Arguments.of(new Ints(List.of(2, 1)), Sorted.class),
                Arguments.of(new Ints(List.of(1)), Nested.class),
                Arguments.of(new ByInt(Map.of(200, 1)), ByOctet.class),
                Arguments.of(new ByInt(Map.of(1, 1)), ByText.class),
                Arguments.of(new ByText(Map.of("1", 1)), ByInt.class),
                Arguments.of(new ByText(Map.of("w", 1)), Nested.class),
                Arguments.of(new Nested(new Int(1)), Int.class));
    }

    @ParameterizedTest
    @MethodSource("lossy")
    void aConversionThatWouldChangeAValueIsALoss(Object value, Class<?> type) {
        assertThat(edit(value, type).losses()).singleElement().matches(loss -> !loss.damage());
    }

    static Stream<Arguments> exact() {
        return Stream.of(
                Arguments.of(new Int(-128), new Octet((byte) -128)),
                Arguments.of(new Int(Integer.MIN_VALUE), new Whole(Integer.MIN_VALUE)),
                Arguments.of(new Int(37), new Single(37)),
                Arguments.of(new Int(37), new Boxed(37)),
                Arguments.of(new Int(37), new Clamped(37)),
                Arguments.of(new Single(0.1f), new Twice(0.1)),
                Arguments.of(new Single(Float.NaN), new Twice(Double.NaN)),
                Arguments.of(new Named(Color.BLUE), new Text("BLUE")),
                Arguments.of(new Letter('x'), new Text("x")),
                Arguments.of(new Bytes(new byte[] {-1, 2}), new Ints(List.of(-1, 2))),
                Arguments.of(new Ints(List.of(2, 1)), new IntSet(new LinkedHashSet<>(List.of(2, 1)))),
                Arguments.of(new ByInt(Map.of(7, 1)), new ByOctet(Map.of((byte) 7, 1))),
                Arguments.of(new ByText(Map.of("v", 1)), new Nested(new Int(1))));
    }

    @ParameterizedTest
    @MethodSource("exact")
    void aConversionThatKeepsAValueWorksBothWays(Object value, Object converted) {
        RecursiveComparisonConfiguration exactly = RecursiveComparisonConfiguration.builder()
                .withComparatorForType(Float::compare, Float.class)
                .withComparatorForType(Double::compare, Double.class)
                .build();
        assertThat(intact(value, converted.getClass()))
                .usingRecursiveComparison(exactly)
                .isEqualTo(converted);
        assertThat(intact(converted, value.getClass()))
                .usingRecursiveComparison(exactly)
                .isEqualTo(value);
    }

    record Gold(int gold) {}

    record Coins(int coins) {}

    record Renamed(@Was("gold") int coins) {}

    record Reused(@Was("gold") int coins, int gold) {}

    record Both(int coins, int gold) {}

    record Swapped(@Was("gold") int coins, @Was("coins") int gold) {}

    @Dropped("gold")
    record Poor(int coins) {}

    @Test
    void aMissingFieldIsALossThatSaysWhichLineToWrite() {
        assertThat(lost(new Gold(5000), Coins.class))
                .isEqualTo("Save/gold: Coins has no field gold for the stored 5000. If it was renamed, write"
                        + " @Was(\"gold\") on Coins.coins; to give it up, write @Dropped(\"gold\") on Coins.");
        assertThat(edit(new Gold(5000), Poor.class).whole().migrated()).isTrue();
    }

    @Test
    void aRenameAppliesOnceAndIsUndoneWithoutAnAnnotation() {
        assertThat(intact(new Gold(5), Renamed.class)).isEqualTo(new Renamed(5));
        assertThat(intact(new Renamed(5), Gold.class)).isEqualTo(new Gold(5));
        assertThat(intact(new Renamed(5), Coins.class)).isEqualTo(new Coins(5));
        assertThat(intact(new Gold(5), Reused.class)).isEqualTo(new Reused(5, 0));
        assertThat(intact(new Reused(5, 1), Reused.class)).isEqualTo(new Reused(5, 1));
        assertThat(intact(new Both(1, 2), Swapped.class)).isEqualTo(new Swapped(2, 1));
        assertThat(intact(new Swapped(2, 1), Swapped.class)).isEqualTo(new Swapped(2, 1));
    }

    @Test
    void aRenameOntoAFieldWithValuesOfItsOwnIsALoss() {
        assertThat(lost(new Both(1, 2), Renamed.class)).contains("Save/coins", "@Dropped(\"coins\")");
    }

    interface Old {
        enum Kind {
            SWORD,
            BOW,
            AXE
        }

        sealed interface Spell {}

        record Fire(int heat) implements Spell {}

        record Ice() implements Spell {}

        record Slot(Kind kind, int row) {}

        record Hero(Map<Slot, List<Kind>> bag, List<Spell> spells) {}

        Hero HERO = new Hero(
                Map.of(new Slot(Kind.SWORD, 1), List.of(Kind.AXE, Kind.SWORD), new Slot(Kind.BOW, 2), List.of()),
                List.of(new Fire(3), new Ice()));
    }

    interface Careless {
        enum Kind {
            BLADE,
            BOW,
            AXE
        }

        sealed interface Spell {}

        record Flame(int heat) implements Spell {}

        record Ice() implements Spell {}

        record Slot(Kind kind, int row) {}

        record Hero(Map<Slot, List<Kind>> bag, List<Spell> spells) {}
    }

    interface Careful {
        @Dropped("AXE")
        enum Kind {
            BOW,
            @Was("SWORD")
            BLADE
        }

        @Dropped("Ice")
        sealed interface Spell {}

        @Was("Fire")
        record Flame(@Was("heat") int power) implements Spell {}

        record Place(Kind kind, @Was("row") int line) {}

        record Champion(Map<Place, List<Kind>> bag, List<Spell> spells) {}
    }

    @Test
    void constantsAndClassesAreNamedAtAnyDepth() {
        assertThat(lost(Old.HERO, Careless.Hero.class))
                .contains("and 1 more", "@Was(\"SWORD\") on Kind.BLADE", "Save/spells/0", "@Was(\"Fire\") on Flame");
        assertThat(intact(Old.HERO, Careful.Champion.class))
                .isEqualTo(new Careful.Champion(
                        Map.of(
                                new Careful.Place(Careful.Kind.BLADE, 1),
                                List.of(Careful.Kind.BLADE),
                                new Careful.Place(Careful.Kind.BOW, 2),
                                List.of()),
                        List.of(new Careful.Flame(3))));
    }

    static final class Item {
        int uses;
    }

    static final class Bag {
        List<Item> items = new ArrayList<>();
        Item held;
        Item worn;
        List<Integer> counts = new ArrayList<>(List.of(200));
        List<Integer> sameCounts = counts;
    }

    @Dropped({"items", "counts"})
    static final class Hands {
        Item held;
        Item worn;
        List<Byte> counts;
        List<Integer> sameCounts;
    }

    @Test
    void anObjectOutlivesThePlaceWhereItWasWritten() {
        Bag bag = new Bag();
        bag.held = new Item();
        bag.held.uses = 9;
        bag.worn = bag.held;
        bag.items.add(bag.held);

        Hands hands = intact(bag, Hands.class);

        assertThat(hands.held.uses).isEqualTo(9);
        assertThat(hands.worn).isSameAs(hands.held);
        assertThat(hands.counts).isNull();
        assertThat(hands.sameCounts).containsExactly(200);
    }

    record Twins(@Was("gold") int coins, @Was("gold") int gems) {}

    @Test
    void twoFieldsCannotClaimOneName() {
        assertThatThrownBy(() -> CODEC.check(Twins.class)).hasMessageContaining("coins and gems of Twins");
    }
}
