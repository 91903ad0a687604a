package dev.lanyard.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.GameState;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnEvent;
import dev.lanyard.api.OnJoin;
import dev.lanyard.api.OnStart;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.Player;
import dev.lanyard.api.PlayerState;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.Saved;
import dev.lanyard.api.Task;
import dev.lanyard.api.View;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.SavedWorld;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrashTest {
    /** What no replay can put back. */
    static final class Outside {
        static final AtomicInteger COUNT = new AtomicInteger();
    }

    static final class Dice implements Controller {
        @Saved
        static final class Purse {
            int gold;
        }

        @GameState
        static final class House {
            int rolls;
            int started;
        }

        @PlayerState
        static final class Mood {
            int luck;
        }

        @RoomType(tickMillis = 50)
        static final class Table {
            int ticks;
        }

        @Message(2)
        record Roll() {}

        @Message(3)
        record Rolled(int eyes, long at) {}

        @Message(4)
        record Board(int ticks) {}

        @Message(5)
        record Cheat(String how) {}

        record Counted(int count) {}

        record Count() implements Task<Counted> {
            @Override
            public Counted run() {
                return new Counted(Outside.COUNT.incrementAndGet());
            }
        }

        @OnStart
        void start(House house) {
            house.started = Outside.COUNT.incrementAndGet();
        }

        @OnJoin
        void join(Player player, Game game) {
            player.enter(game.roomWithSpace(Table.class));
        }

        @Handle
        void roll(Roll roll, Player player, Purse purse, House house, Game game) {
            int eyes = game.random().nextInt(1000);
            house.rolls++;
            purse.gold += eyes;
            player.save();
            player.send(new Rolled(eyes, game.date().toEpochMilli()));
            player.background(new Count());
            game.log().info("rolled");
        }

        @Handle
        void cheat(Cheat cheat, Player player, Purse purse, House house) {
            switch (cheat.how()) {
                case "message" -> player.send(new Rolled(0, Double.doubleToLongBits(Math.random())));
                case "save" -> {
                    purse.gold = Outside.COUNT.incrementAndGet();
                    player.save();
                }
                case "state" -> house.rolls = Outside.COUNT.incrementAndGet();
                default -> throw new IllegalStateException(cheat.how());
            }
        }

        @OnEvent
        void counted(Counted counted, Player player) {
            player.send(new Rolled(counted.count(), 0));
        }

        @OnTick
        void tick(Table table) {
            table.ticks++;
        }

        @View
        Board board(Table table) {
            return new Board(table.ticks);
        }
    }

    private final TestGame game = TestGame.of(Dice.class);
    private final TestPlayer ann = game.join("ann");

    private Dice.House house() {
        return game.game().state(Dice.House.class);
    }

    @Test
    void theGameGoesOnAndNothingIsHeardOrRunTwice() {
        TestPlayer bob = game.join("bob");
        ann.send(new Dice.Roll());
        game.finishTasks();
        game.setDate(Instant.parse("2040-01-01T00:00:00Z"));
        game.tick(3);
        bob.send(new Dice.Roll());
        bob.leave();
        game.join("bob").drop();
        ann.send(new Dice.Roll());
        game.advance(Duration.ofMillis(20));
        assertThat(ann.player().state(Dice.Mood.class).luck).isZero();
        List<Object> heard = ann.received();
        Dice.House before = house();
        int count = Outside.COUNT.get();

        game.crash();
        game.crash();

        assertThat(Outside.COUNT).as("runs of tasks and of @OnStart").hasValue(count);
        assertThat(house()).isNotSameAs(before).usingRecursiveComparison().isEqualTo(before);
        assertThat(ann.received()).isEqualTo(heard);
        assertThat(game.log()).hasSize(3);
        assertThat(game.game().now()).isEqualTo(170);
        assertThat(game.game().date()).isEqualTo("2040-01-01T00:00:00.170Z");
        assertThat(game.player("bob").player().isConnected()).isFalse();
        game.tick();
        assertThat(ann.view(Dice.Board.class)).isEqualTo(new Dice.Board(4));
    }

    @Test
    void anUnfinishedTaskStillEnds() {
        ann.send(new Dice.Roll());
        game.crash();
        ann.clear();

        game.finishTasks();

        assertThat(ann.received()).containsExactly(new Dice.Rolled(Outside.COUNT.get(), 0));
    }

    @ParameterizedTest
    @CsvSource({
        "message, Rolled from Dice.cheat has other contents",
        "save, a save from Dice.cheat has other contents",
        "state, Game/House was"
    })
    void aGameThatDoesNotRepeatItselfFailsTheTest(String how, String report) {
        ann.send(new Dice.Cheat(how));

        assertThatThrownBy(game::crash).isInstanceOf(AssertionError.class).hasMessageContaining(report);
    }

    @Test
    void anExceptionThatTheTestHasSeenIsNotThrownAgain() {
        assertThatThrownBy(() -> ann.send(new Dice.Cheat("no way"))).hasMessageContaining("no way");

        game.crash();

        ann.send(new Dice.Roll());
        assertThat(house().rolls).isEqualTo(1);
    }

    @Test
    void aSceneThatTheTestHasSetNeedsASnapshotAndIsToldSo() {
        house().rolls = 40;
        assertThatThrownBy(game::crash).hasMessageContaining("call game.restoreFromSnapshot()");

        game.restoreFromSnapshot();
        ann.send(new Dice.Roll());
        game.tick();
        game.crash();

        assertThat(house().rolls).isEqualTo(41);
    }

    @Test
    void aSavedWorldCrashesAfterAStartWithItsTimersAndIds() {
        TestGame valley = TestGame.of(SavedWorldTest.Valley.class);
        valley.join("ann").send(new SavedWorldTest.Valley.Settle());
        valley.stopAndStart();
        valley.join("bob").send(new SavedWorldTest.Valley.Ask());
        valley.advance(Duration.ofSeconds(9));
        List<SavedWorld.Part> before = SavedWorld.write(valley.world(), Written::flawless);

        valley.crash();

        assertThat(SavedWorld.write(valley.world(), Written::flawless)).isEqualTo(before);
    }
}
