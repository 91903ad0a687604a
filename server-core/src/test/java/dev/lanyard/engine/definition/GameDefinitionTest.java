package dev.lanyard.engine.definition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.GameState;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnStart;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.Player;
import dev.lanyard.api.PlayerState;
import dev.lanyard.api.RoomType;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings("DoNotCallSuggester")
class GameDefinitionTest {
    @Message(10)
    record Ping() {}

    @Message(10)
    record Twin() {}

    record Plain() {}

    static final class TwoHandlers implements Controller {
        @Handle
        void first(Ping ping) {}

        @Handle
        void second(Ping ping) {}
    }

    static final class TwoMessages implements Controller {
        @Handle
        void first(Ping ping) {}

        @Handle
        void second(Twin twin) {}
    }

    static final class NoMessage implements Controller {
        @Handle
        void handle(Player player) {}
    }

    static final class NotAMessage implements Controller {
        @Handle
        void handle(Plain plain) {}
    }

    static final class OddParameter implements Controller {
        @Handle
        void handle(Ping ping, String text) {}
    }

    static final class Returns implements Controller {
        @Handle
        Ping handle(Ping ping) {
            return ping;
        }
    }

    static final class ReservedId implements Controller {
        @Message(1)
        record Hello() {}
    }

    static final class TickWithoutRoom implements Controller {
        @OnTick
        void tick(Game game) {}
    }

    static final class Nests implements Controller {
        @GameState
        @SuppressWarnings("ClassCanBeStatic")
        final class Inner {}

        @OnStart
        void start(Inner inner) {}
    }

    static final class TickWithoutRate implements Controller {
        @RoomType
        static final class Still {}

        @OnTick
        void tick(Still still) {}
    }

    static final class Forgot {
        @Handle
        void handle(Ping ping) {}
    }

    static final class Counts implements Controller {
        int count;
    }

    static final class Collects implements Controller {
        static final List<String> NAMES = new ArrayList<>();
    }

    static final class Compares {
        @GameState
        static final class Scores {
            List<Map<String, Integer>> byName = List.of(new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
        }
    }

    static final class Holds {
        @RoomType
        static final class Table {
            List<Player> seats = new ArrayList<>();
        }
    }

    static final class Rolls {
        @PlayerState
        static final class Luck {
            Random dice = new Random();
        }
    }

    static final class Empty implements Controller {}

    static final class FailsToStart implements Controller {
        @OnStart
        void start() {
            throw new IllegalStateException("no map");
        }
    }

    static final class Constants implements Controller {
        static final int[] DAMAGE = {1, 2};
        static final List<String> WORDS = List.of("a");
        static final Duration ROUND = Duration.ofMinutes(3);
        final Plain origin = new Plain();

        @Handle
        void handle(Ping ping, Player player) {
            player.send(ping);
        }
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(TwoHandlers.class, "TwoHandlers.first and TwoHandlers.second both handle id 10"),
                Arguments.of(TwoMessages.class, "TwoMessages.first and TwoMessages.second take different messages"),
                Arguments.of(NoMessage.class, "NoMessage.handle has no message"),
                Arguments.of(NotAMessage.class, "NotAMessage.handle cannot be used"),
                Arguments.of(OddParameter.class, "OddParameter.handle has a parameter of type String"),
                Arguments.of(Returns.class, "Returns.handle returns a value"),
                Arguments.of(ReservedId.class, "Hello has id 1, which is the framework's"),
                Arguments.of(TickWithoutRoom.class, "TickWithoutRoom.tick does not say which rooms"),
                Arguments.of(Nests.class, "Inner is nested in another class, and is not static. Write static class"),
                Arguments.of(TickWithoutRate.class, "TickWithoutRate.tick would never run"),
                Arguments.of(Forgot.class, "Make Forgot implement Controller"),
                Arguments.of(Counts.class, "Counts.count can change"),
                Arguments.of(Collects.class, "Collects.NAMES can change"),
                Arguments.of(Compares.class, "Scores/byName/0 has a comparator"),
                Arguments.of(Holds.class, "Table.seats holds a Player. Keep its id() instead"),
                Arguments.of(Rolls.class, "Luck.dice holds a Random. Use game.random()"),
                Arguments.of(Empty.class, "The game has no handlers"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeStopsTheStartAndSaysWhereItIs(Class<?> game, String message) {
        assertThatThrownBy(() -> TestGame.of(game))
                .isInstanceOf(GameException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aStartHandlerThatThrowsStopsTheStart() {
        assertThatThrownBy(() -> TestGame.of(FailsToStart.class))
                .hasMessageContainingAll("FailsToStart.start", "no map");
    }

    @Test
    void aControllerMayHaveConstants() {
        TestPlayer ann = TestGame.of(Constants.class).join("ann");
        ann.send(new Ping());
        assertThat(ann.received()).containsExactly(new Ping());
    }
}
