package dev.lanyard.tools.gen;

import dev.lanyard.api.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message with every shape that clients can have, and the names that are likeliest to break them. */
@SuppressWarnings({"ArrayRecordComponent", "UnicodeInCode"})
final class Zoo {
    private Zoo() {}

    enum Team {
        BLUE,
        RED_TEAM,
        RedTeam,
        internal
    }

    record Vec3(float x, float y, float z) {}

    record Turn(float x, float y, float z, float w) {}

    record Cell(int x, int y) {}

    sealed interface Figure permits Circle, Group {}

    record Circle(double radius) implements Figure {}

    record Group(List<Figure> parts) implements Figure {}

    record Page<T>(List<T> items, @Nullable T first) {}

    record Chain(int link, Chain next) {}

    record Keywords(
            int event, int string, int keywords, int equals, int function, int a$b, int 名字, int value, int Value) {}

    record Messages(Protocol protocol) {}

    record Protocol(int json) {}

    interface Shop {
        record Item(int price) {}
    }

    interface Bag {
        record Item(int count) {}
    }

    static final class Plain {
        int life = 7;
        transient int unsent;
    }

    record Scalars(
            boolean flag,
            byte tiny,
            short small,
            long large,
            float odd,
            double real,
            char letter,
            String text,
            UUID id) {}

    @Message(20)
    record Everything(
            Scalars scalars,
            byte[] bytes,
            int[][] table,
            Set<String> tags,
            List<@Nullable Integer> gaps,
            @Nullable Team maybeTeam,
            @Nullable String maybeText,
            Team team,
            Vec3 position,
            Turn turn,
            Map<Cell, Team> grid,
            Map<Team, List<Long>> scores,
            Map<Integer, Map<String, Boolean>> nested,
            Map<UUID, Character> marks,
            List<Figure> figures,
            Figure chosen,
            Page<Shop.Item> stock,
            Bag.Item held,
            Chain chain,
            Keywords keywords,
            Messages messages,
            Plain plain) {}

    static Everything full() {
        UUID id = new UUID(1, 2);
        return new Everything(
                new Scalars(
                        true, (byte) -128, (short) -300, Long.MIN_VALUE + 1, Float.NaN, 1e-300, '字', "a\"b\n😀", id),
                new byte[] {0, -1, 5},
                new int[][] {{1, 2}, {}},
                Set.of("tag"),
                Arrays.asList(1, null),
                Team.internal,
                null,
                Team.RedTeam,
                new Vec3(0.5f, -2, 3),
                new Turn(0, 0, 0, 1),
                Map.of(new Cell(1, -2), Team.RED_TEAM),
                Map.of(Team.BLUE, List.of(3L)),
                Map.of(-4, Map.of("\"", true)),
                Map.of(id, 'x'),
                List.of(new Circle(2), new Group(List.of(new Circle(1)))),
                new Group(List.of()),
                new Page<>(List.of(new Shop.Item(30)), null),
                new Bag.Item(4),
                new Chain(1, new Chain(2, null)),
                new Keywords(1, 2, 3, 4, 5, 6, 7, 8, 9),
                new Messages(new Protocol(1)),
                new Plain());
    }
}
