package dev.lanyard.engine.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Filter;
import dev.lanyard.api.Game;
import dev.lanyard.api.GameState;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnEvent;
import dev.lanyard.api.OnExit;
import dev.lanyard.api.OnJoin;
import dev.lanyard.api.OnLeave;
import dev.lanyard.api.OnStop;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.Player;
import dev.lanyard.api.PlayerState;
import dev.lanyard.api.Request;
import dev.lanyard.api.Room;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.Task;
import dev.lanyard.api.TaskFailed;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.StateCodec;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WorldTest {
    /** Every request is a word, and every answer a line of text. */
    static final class Club implements Controller {
        @Message(10)
        record Do(String what) {}

        @Message(11)
        record Where() {}

        @Message(12)
        record Line(String text) {}

        @Message(13)
        record Names(List<String> names) {}

        record Bell(String text) {}

        record Count(List<String> items) implements Task<Bell> {
            @Override
            public Bell run() {
                return new Bell("counted " + items.get(0) + items.size());
            }
        }

        @RoomType(capacity = 2, tickMillis = 100)
        static final class Table {
            int ticks;
        }

        @RoomType(tickMillis = 250, keepWhenEmpty = true)
        static final class Bar {
            int ticks;
        }

        @GameState
        static final class Book {
            final List<String> events = new ArrayList<>();
        }

        @PlayerState
        static final class Tab {
            boolean muted;
            long timer;
        }

        @Filter(order = 2)
        void muted(Player player, Do request, Tab tab) {
            if (tab.muted) {
                player.refuse(2100, "muted");
            }
        }

        @Filter(order = 1)
        void rude(Player player, Request request) {
            if (request.message().equals(new Do("swear"))) {
                player.kick("language");
            }
        }

        @Handle
        void act(Player player, Do request, Game game, Tab tab, Book book) {
            switch (request.what()) {
                case "table" -> player.enter(game.roomWithSpace(Table.class));
                case "bar" -> player.enter(game.roomWithSpace(Bar.class));
                case "crowd" -> player.enter(game.rooms(Table.class).get(0));
                case "close" -> player.room().orElseThrow().close();
                case "mute" -> tab.muted = true;
                case "roll" -> player.send(new Line(game.random().nextInt(1000) + "@" + game.now()));
                case "once" -> player.after(Duration.ofMillis(150), new Bell("once"));
                case "often" -> tab.timer = player.every(Duration.ofMillis(100), new Bell("often"));
                case "enough" -> game.cancel(tab.timer);
                case "ownerless" -> game.after(Duration.ZERO, new Bell("lost"));
                case "count" -> player.background(new Count(book.events));
                case "miscount" -> player.background(new Count(List.of()));
                case "lambda" -> player.background(() -> new Bell(""));
                case "names" -> player.send(new Names(book.events));
                case "thread" ->
                    CompletableFuture.runAsync(() -> player.send(new Line(""))).join();
                default -> book.events.add(request.what());
            }
        }

        @Handle
        void atTable(Player player, Where where, Room<Table> room) {
            player.send(new Line(room.id()));
        }

        @OnEvent
        void ring(Bell bell, Player player, Game game) {
            player.send(new Line(bell.text() + "@" + game.now()));
        }

        @OnEvent
        void failed(TaskFailed failure, Player player) {
            player.send(new Line(failure.task() + " failed"));
        }

        @OnTick
        void tickTable(Table table) {
            table.ticks++;
        }

        @OnTick
        void tickBar(Bar bar) {
            bar.ticks++;
        }

        @OnJoin
        void joined(Player player, Book book) {
            book.events.add("join " + player.name());
        }

        @OnExit
        void exited(Player player, Room<Table> room, Book book) {
            book.events.add(
                    "exit " + player.name() + " leaving " + room.players().size());
        }

        @OnLeave
        void left(Player player, Book book) {
            book.events.add("leave " + player.name());
        }

        @OnStop
        void stopped(Book book) {
            book.events.add("stop");
        }
    }

    private final TestGame game = TestGame.of(Club.class);
    private final TestPlayer ann = game.join("ann");

    private static void act(TestPlayer player, String... words) {
        Arrays.stream(words).map(Club.Do::new).forEach(player::send);
    }

    private static List<String> lines(TestPlayer player) {
        return player.received(Club.Line.class).stream().map(Club.Line::text).toList();
    }

    private List<String> events() {
        return game.game().state(Club.Book.class).events;
    }

    @Test
    void eachRoomTypeTicksAtItsOwnRate() {
        act(ann, "table");
        act(game.join("bob"), "bar");
        game.advance(Duration.ofSeconds(1));
        assertThat(game.game().rooms(Club.Table.class).get(0).state().ticks).isEqualTo(10);
        assertThat(game.game().rooms(Club.Bar.class).get(0).state().ticks).isEqualTo(4);
    }

    @Test
    void aFullRoomTakesNobodyAndAnotherOpens() {
        act(ann, "table");
        act(game.join("bob"), "table");
        TestPlayer cat = game.join("cat");
        assertThatThrownBy(() -> act(cat, "crowd")).hasMessageContaining("Room Table-1 is full");
        act(cat, "table");
        cat.send(new Club.Where());
        assertThat(lines(cat)).containsExactly("Table-2");
    }

    @Test
    void anEmptyRoomIsRemovedUnlessItsTypeIsKept() {
        act(ann, "table", "bar");
        ann.leave();
        assertThat(game.game().rooms(Club.Table.class)).isEmpty();
        assertThat(game.game().rooms(Club.Bar.class)).hasSize(1);
    }

    @Test
    void closingARoomTakesEveryoneOutAndLeavesThemLoggedIn() {
        act(game.join("bob"), "table");
        act(ann, "table", "close");
        assertThat(events()).endsWith("exit bob leaving 1", "exit ann leaving 0");
        assertThat(ann.player().room()).isEmpty();
    }

    @Test
    void aRequestForAnotherRoomTypeIsRefusedWithThePlace() {
        act(ann, "bar");
        ann.send(new Club.Where());
        assertThat(ann.refusals())
                .containsExactly(new TestPlayer.Refusal(
                        11,
                        9001,
                        "Where (id 11) has no handler in Bar-1. Send it from a room of type Table,"
                                + " or add a @Handle method that takes Where and Bar."));
    }

    @Test
    void filtersRunInOrderAndStopTheRequest() {
        act(ann, "mute", "hello", "swear");
        assertThat(ann.refusals()).containsExactly(new TestPlayer.Refusal(10, 2100, "muted"));
        assertThat(ann.kickReason()).contains("language");
        assertThat(events()).containsExactly("join ann", "leave ann");
    }

    @Test
    void stoppingTakesEveryoneOutOfTheirRoomThenOutOfTheGame() {
        act(ann, "table");
        game.stop();
        assertThat(events()).containsExactly("join ann", "exit ann leaving 0", "leave ann", "stop");
    }

    @Test
    void timersRunWhenDueUntilCancelled() {
        act(ann, "once", "often");
        game.advance(Duration.ofMillis(250));
        act(ann, "enough");
        game.advance(Duration.ofSeconds(1));
        assertThat(lines(ann)).containsExactly("often@100", "once@150", "often@200");
    }

    @Test
    void timersAndTasksEndWithTheirOwner() {
        act(ann, "often", "count");
        ann.leave();
        game.advance(Duration.ofSeconds(1));
        game.finishTasks();
        assertThat(ann.received()).isEmpty();
    }

    @Test
    void anEventThatNoMethodCanTakeIsLoggedNotLostSilently() {
        act(ann, "ownerless");
        game.advance(Duration.ofMillis(1));
        assertThat(game.log()).singleElement().asString().startsWith("WARN Bell was dropped");
    }

    @Test
    void aTaskWorksOnACopyAndItsResultReturnsToTheLoop() {
        act(ann, "count", "later");
        assertThat(ann.received()).isEmpty();
        game.finishTasks();
        assertThat(lines(ann)).containsExactly("counted join ann1@0");
    }

    @Test
    void aTaskThatThrowsFailsTheTestAndTellsTheGame() {
        act(ann, "miscount");
        assertThatThrownBy(game::finishTasks).hasMessageContaining("Count.run threw");
        assertThat(lines(ann)).containsExactly("Count failed");
    }

    @Test
    void closuresAndOtherThreadsAreTurnedAway() {
        assertThatThrownBy(() -> act(ann, "lambda")).hasMessageContaining("has to be a record");
        assertThatThrownBy(() -> act(ann, "thread")).hasMessageContaining("only inside a controller's method");
    }

    @Test
    void aMessageArrivesAsItWasWhenSent() {
        act(ann, "names", "afterwards");
        assertThat(ann.last(Club.Names.class).names()).containsExactly("join ann");
    }

    @Test
    void aRestoredWorldGoesOnExactlyAsTheOriginalDoes() {
        List<List<Object>> outputs = new ArrayList<>();
        for (boolean restore : List.of(false, true)) {
            TestGame run = TestGame.of(Club.class);
            TestPlayer bob = run.join("bob");
            for (String word :
                    List.of("table", "often", "roll", "count", "once", "roll", "bar", "table", "enough", "names")) {
                act(bob, word);
                if (restore) {
                    run.restoreFromSnapshot();
                }
                run.advance(Duration.ofMillis(70));
            }
            run.finishTasks();
            bob.send(new Club.Where());
            outputs.add(bob.received());
        }
        assertThat(outputs.get(1)).hasSizeGreaterThan(8).isEqualTo(outputs.get(0));
    }

    @Test
    void afterALongStallATimerSkipsWhatItMissedAndKeepsItsPhase() {
        Schedule schedule = new Schedule();
        World world = new World(
                new GameDefinition(List.of(Club.class)),
                Tables.recorded(Map.of(), List.of(), new StateCodec(List.of())),
                null,
                0);
        schedule.add(new Schedule.Timer(1, 47, 40, world.game, null));
        schedule.take(90);
        assertThat(schedule.nextDue()).as("a little late: it catches up").isEqualTo(87);
        schedule.take(120_000);
        assertThat(schedule.nextDue()).isEqualTo(120_007);
    }
}
