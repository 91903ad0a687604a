package dev.lanyard.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** State comes back as it was. */
@SuppressWarnings({"JdkObsolete", "NonApiType", "UnusedVariable"})
class StateCodecTest {
    private final StateCodec codec = new StateCodec(List.of(StateCodecTest.class.getDeclaredClasses()));

    enum Ore {
        IRON,
        GOLD,
        TIN
    }

    record Cell(int x, int y) {}

    sealed interface Item {}

    record Sword(int damage) implements Item {}

    record Key() implements Item {}

    enum Coin implements Item {
        COPPER
    }

    static final class Chest {
        final List<Item> items = new ArrayList<>();
    }

    static final class Dungeon {
        final Map<Cell, Chest> chests = new LinkedHashMap<>();
        Set<String> visited = new LinkedHashSet<>();
        SortedMap<Integer, String> scores = new TreeMap<>();
        int[][] grid = {{1, 2}, {3}};
        byte[] fog = {-1, 2};
        char[] word = {'a', '\uD800'};
        float[] odd = {Float.NaN, -0f, Float.MIN_VALUE, Float.NEGATIVE_INFINITY, 0.1f};
        long big = Long.MAX_VALUE;
        BigInteger bigger = BigInteger.TEN.pow(2000);
        UUID id = new UUID(1, 2);
        Chest boss;
    }

    private String json(Object value) {
        return codec.write(value).value().text();
    }

    @Test
    void aCopyKeepsValuesOrderRecordKeysAndSealedTypes() {
        Dungeon dungeon = new Dungeon();
        Chest chest = new Chest();
        chest.items.addAll(List.of(new Sword(3), new Key(), Coin.COPPER));
        dungeon.chests.put(new Cell(9, 9), chest);
        dungeon.chests.put(new Cell(0, 0), new Chest());
        dungeon.visited.addAll(List.of("z", "a", "m"));
        dungeon.scores.put(2, "two");
        dungeon.grid[1] = null;
        dungeon.fog[0] = -128;
        dungeon.odd[0] = Float.MAX_VALUE;
        dungeon.big = Long.MIN_VALUE;

        Dungeon copy = codec.copy(dungeon);

        assertThat(copy)
                .usingRecursiveComparison()
                .withComparatorForType(Float::compare, Float.class)
                .isEqualTo(dungeon);
        assertThat(copy.odd).usingElementComparator(Float::compare).containsExactly(dungeon.odd);
        assertThat(copy.chests.keySet()).containsExactly(new Cell(9, 9), new Cell(0, 0));
        assertThat(copy.visited).containsExactly("z", "a", "m");
        assertThat(copy.chests.get(new Cell(9, 9))).isNotSameAs(chest);
        assertThat(copy.chests.get(new Cell(9, 9)).items).containsExactly(new Sword(3), new Key(), Coin.COPPER);
    }

    static final class Ordinary {
        Map<Ore, Integer> ores;
        Map<String, Integer> names;
        Set<String> tags;
        Set<Ore> kinds;
        List<String> words;
        Collection<Integer> any;
        Queue<Integer> jobs;
        HashMap<String, Integer> declared;
    }

    @Test
    void ordinaryCollectionsKeepTheirContents() {
        Ordinary state = new Ordinary();
        state.ores = Map.of(Ore.TIN, 1, Ore.IRON, 2);
        state.names = Stream.of("a", "bb").collect(Collectors.toMap(name -> name, String::length));
        state.names.put(null, 0);
        state.tags = new HashSet<>(List.of("x", "y"));
        state.kinds = Set.of(Ore.GOLD, Ore.TIN);
        state.words = List.of("one", "two");
        state.any = Collections.unmodifiableList(Arrays.asList(1, null));
        state.declared = new HashMap<>(Map.of("k", 1));

        assertThat(codec.copy(state)).usingRecursiveComparison().isEqualTo(state);
    }

    @Test
    void aSortedCollectionBehindAPlainTypeGoesOnSorting() {
        Ordinary state = new Ordinary();
        state.ores = new EnumMap<>(Map.of(Ore.TIN, 1));
        state.names = new TreeMap<>(Comparator.reverseOrder());
        state.names.put("a", 1);
        state.kinds = EnumSet.of(Ore.TIN);
        state.any = new TreeSet<>(List.of(5));
        state.jobs = new PriorityQueue<>(List.of(7, 3));

        Ordinary copy = codec.copy(state);
        copy.ores.put(Ore.IRON, 2);
        copy.names.put("b", 2);
        copy.kinds.add(Ore.IRON);
        copy.any.addAll(List.of(1, 5));
        copy.jobs.add(1);

        assertThat(copy.ores.keySet()).containsExactly(Ore.IRON, Ore.TIN);
        assertThat(copy.names.keySet()).containsExactly("b", "a");
        assertThat(copy.kinds).containsExactly(Ore.IRON, Ore.TIN);
        assertThat(copy.any).containsExactly(1, 5);
        assertThat(copy.jobs.peek()).isEqualTo(1);
    }

    static final class Ladder {
        final TreeSet<String> ranking = new TreeSet<>(Comparator.comparing(this::scoreOf));
        final Map<String, Integer> scores = new LinkedHashMap<>();
        Set<Cell> loose;

        int scoreOf(String name) {
            return scores.get(name);
        }
    }

    @Test
    void aComparatorOfTheInitialValueIsKeptEvenIfItReadsLaterFields() {
        Ladder ladder = new Ladder();
        ladder.scores.putAll(Map.of("ann", 9, "bob", 1, "cy", 5));
        ladder.ranking.addAll(List.of("ann", "bob"));

        Ladder copy = codec.copy(ladder);
        copy.ranking.add("cy");

        assertThat(copy.ranking).containsExactly("bob", "cy", "ann");
    }

    @Test
    void anyOtherComparatorIsAFlawWithItsPathAndCostsNoItem() {
        Ladder ladder = new Ladder();
        ladder.loose = new TreeSet<>(Comparator.comparing(Cell::y));
        ladder.loose.addAll(List.of(new Cell(0, 2), new Cell(1, 1)));

        Written written = codec.write(ladder);

        assertThat(written.flaws()).singleElement().asString().contains("Ladder/loose has a comparator");
        assertThat(codec.restore(written.value(), Ladder.class, true).loose)
                .containsExactly(new Cell(1, 1), new Cell(0, 2));
    }

    @Test
    void playersTextAsAKeyIsNeverTakenForAMarker() {
        Ordinary state = new Ordinary();
        for (String first : List.of("@ref", "@id", "@items", "@null", "@@", "@type", "@", "\"\\\n")) {
            state.names = new LinkedHashMap<>(Map.of(first, 1));
            assertThat(codec.copy(state).names).containsExactly(Map.entry(first, 1));
        }
        assertThat(codec.restore(new Json("{\"names\":{\"@ref\":1,\"@@\":2}}"), Ordinary.class, false).names)
                .as("from before markers")
                .containsOnlyKeys("@ref", "@@");
    }

    static final class Bag {
        final List<Chest> chests = new ArrayList<>();
        Chest held;
        List<Chest> same;
        Sword sword;
        Item item;
        int[] counts;
        int[] sameCounts;
    }

    @Test
    void oneObjectInTwoPlacesStaysOne() {
        Bag bag = new Bag();
        bag.chests.add(new Chest());
        bag.held = bag.chests.get(0);
        bag.same = bag.chests;
        bag.sword = new Sword(1);
        bag.item = bag.sword;
        bag.counts = new int[] {4};
        bag.sameCounts = bag.counts;

        Bag copy = codec.copy(bag);

        assertThat(copy.held).isSameAs(copy.chests.get(0)).isNotSameAs(bag.held);
        assertThat(copy.same).isSameAs(copy.chests);
        assertThat(copy.item).isSameAs(copy.sword);
        assertThat(copy.sameCounts).isSameAs(copy.counts).containsExactly(4);
    }

    @Test
    void whatASaveSharesWithOtherStateIsNamedByBothPathsUnlessItCannotChange() {
        Bag saved = new Bag();
        Bag room = new Bag();
        saved.sword = new Sword(1);
        room.sword = saved.sword;
        List<Written.Root> roots = List.of(
                new Written.Root("Players/ann/Bag", saved, true), new Written.Root("Rooms/Hall-1/Bag", room, false));
        assertThat(codec.write(roots, Purpose.CHECKPOINT).shared()).isEmpty();

        saved.held = new Chest();
        room.chests.add(saved.held);

        assertThat(codec.write(roots, Purpose.CHECKPOINT).shared())
                .containsExactly("Players/ann/Bag/held and Rooms/Hall-1/Bag/chests/0 are one object.");
    }

    static final class Tile {
        final Set<Tile> near = new HashSet<>();
        Tile[] row;
        Link link;
        String name;

        @Override
        public boolean equals(Object other) {
            return other instanceof Tile tile && Objects.equals(name, tile.name);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(name);
        }
    }

    record Link(Tile tile) {}

    @Test
    void cyclesThroughSetsArraysAndRecordsComeBack() {
        Tile a = new Tile();
        Tile b = new Tile();
        a.name = "a";
        b.name = "b";
        a.near.add(b);
        b.near.add(a);
        a.row = new Tile[] {a, b};
        b.row = a.row;
        a.link = new Link(a);

        Tile copy = codec.copy(a.link).tile();

        assertThat(copy.link.tile()).isSameAs(copy);
        assertThat(copy.row[0]).isSameAs(copy);
        assertThat(copy.row[1].row).isSameAs(copy.row);
        assertThat(copy.row[1].near.contains(copy))
                .as("found by the hash of its finished self")
                .isTrue();
    }

    static final class Chain {
        Chain next;
        int number;
    }

    private static Chain chain(int length) {
        Chain head = null;
        for (int i = 0; i < length; i++) {
            Chain link = new Chain();
            link.next = head;
            link.number = i;
            head = link;
        }
        return head;
    }

    @Test
    void aChainFarLongerThanTheStackComesBackAndOnePastTheLimitIsRefusedWithItsPath() {
        assertThat(Stream.iterate(codec.copy(chain(50_000)), Objects::nonNull, link -> link.next)
                        .mapToLong(link -> link.number)
                        .sum())
                .isEqualTo(50_000L * 49_999 / 2);
        assertThatThrownBy(() -> json(chain(300_001)))
                .hasMessageContainingAll("Chain/next/next", "300000 objects deep");
    }

    static class Monster {
        int health;
    }

    static final class Boss extends Monster {
        final String title;

        Boss(String title) {
            this.title = title;
        }
    }

    static final class Gambler extends Monster {
        final Random dice = new Random(1);
        int stake;
    }

    static final class Lair {
        final List<Monster> monsters = new ArrayList<>();
    }

    @Test
    void aSubclassComesBackAsItself() {
        Lair lair = new Lair();
        lair.monsters.addAll(List.of(new Monster(), new Boss("king")));
        lair.monsters.get(1).health = 7;

        assertThat(codec.copy(lair))
                .usingRecursiveComparison()
                .withStrictTypeChecking()
                .isEqualTo(lair);
    }

    @Test
    void whatCannotBeCarriedIsAFlawWithItsPathAndTheRestIsWritten() {
        Lair lair = new Lair();
        Gambler gambler = new Gambler();
        gambler.stake = 3;
        lair.monsters.add(gambler);
        lair.monsters.add(new Monster() {});
        lair.monsters.get(1).health = 4;

        Written written = codec.write(lair);

        assertThat(written.flaws())
                .extracting(Written.Flaw::text)
                .satisfiesExactly(
                        first -> assertThat(first).contains("Lair/monsters/0", "Gambler.dice holds a Random"),
                        second -> assertThat(second).contains("Lair/monsters/1", "comes back as a plain Monster"));
        assertThat(written.value().text())
                .isEqualTo("{\"monsters\":[{\"@type\":\"Gambler\",\"health\":0,\"stake\":3},{\"health\":4}]}");
    }

    @Test
    void damagedJsonIsRefusedWithItsPath() {
        for (String damaged : List.of(
                "", "{\"held\":{\"@ref\":1}}", "{\"held\":{\"@id\":1,\"@ref\":1}}", "{\"chests\":[", "{} 1", "null")) {
            assertThatThrownBy(() -> codec.restore(new Json(damaged), Bag.class, true))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageStartingWith("Bag");
        }
    }
}
