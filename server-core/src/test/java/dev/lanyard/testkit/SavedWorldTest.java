package dev.lanyard.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Admin;
import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.GameState;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnEvent;
import dev.lanyard.api.OnStart;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.Pending;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import dev.lanyard.api.RoomRequest;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.Saved;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.SavedWorld;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SavedWorldTest {
    static final class Valley implements Controller {
        @Saved
        @GameState
        static final class Ledger {
            int starts;
            int roomsAtStart;
            int ticks;
            int bells;
            long plantedAt;
            final List<Long> timers = new ArrayList<>();
            final List<Pending> waiting = new ArrayList<>();
        }

        @GameState
        static final class Weather {
            int storms;
        }

        @Saved
        @RoomType(tickMillis = 1000, matchmaking = true)
        static final class Farm {
            final List<String> crops = new ArrayList<>();
        }

        @RoomType(keepWhenEmpty = true)
        static final class Fair {}

        record Grown(String crop) {}

        record Bell() {}

        record Stored(Pending request) {}

        @Message(2)
        record Settle() {}

        @Message(3)
        record Ask() {}

        @Message(4)
        record Answer() {}

        @Message(5)
        record Store() {}

        @OnStart
        void start(Game game, Ledger ledger) {
            ledger.starts++;
            ledger.roomsAtStart = game.rooms(Farm.class).size();
            game.every(Duration.ofMinutes(1), new Bell());
        }

        @Handle
        void settle(Settle settle, Player player, Game game, Ledger ledger, Weather weather) {
            Room<Farm> farm = game.openRoom(new Farm());
            farm.makePrivate();
            farm.setProperty("owner", player.name());
            farm.setLocked(true);
            player.enter(farm);
            ledger.timers.add(farm.after(Duration.ofSeconds(10), new Grown("wheat")));
            ledger.timers.add(farm.every(Duration.ofSeconds(4), new Grown("weed")));
            ledger.plantedAt = game.date().toEpochMilli();
            game.openRoom(new Fair());
            weather.storms++;
        }

        @Handle
        void ask(Ask ask, Player player, Ledger ledger) {
            ledger.waiting.add(player.replyLater());
        }

        @Handle
        void store(Store store, Player player, Game game) {
            player.save();
            game.save(new Stored(player.replyLater()));
        }

        @OnEvent
        void stored(Stored stored, Game game) {
            game.reply(stored.request(), new Answer());
        }

        @Admin
        void answer(Game game, Ledger ledger) {
            game.reply(ledger.waiting.remove(0), new Answer());
        }

        @Admin
        void turnDown(Game game, Ledger ledger) {
            game.refuse(ledger.waiting.remove(0), 2100, "No.");
        }

        @Admin
        void raze(Room<Farm> farm) {
            farm.close();
        }

        @OnEvent
        void grown(Grown grown, Farm farm) {
            farm.crops.add(grown.crop());
        }

        @OnEvent
        void bell(Bell bell, Ledger ledger) {
            ledger.bells++;
        }

        @OnTick
        void tick(Farm farm, Ledger ledger) {
            ledger.ticks++;
        }
    }

    private final TestGame game = TestGame.of(Valley.class);

    private Valley.Ledger ledger() {
        return game.game().state(Valley.Ledger.class);
    }

    private List<Room<Valley.Farm>> farms() {
        return game.game().rooms(Valley.Farm.class);
    }

    private Map<String, String> parts() {
        return SavedWorld.write(game.world(), Written::flawless).stream()
                .collect(Collectors.toMap(
                        SavedWorld.Part::key, part -> part.data().text()));
    }

    @Test
    void aSavedRoomIsBackBeforeTheStartHandlersWithItsIdCodePropertiesAndLock() {
        game.join("ann").send(new Valley.Settle());
        String code = farms().get(0).code().orElseThrow();

        game.stopAndStart();

        Room<?> farm = game.game().roomWithCode(code).orElseThrow();
        assertThat(farm.id()).isEqualTo("Farm-1");
        assertThat(farm.properties()).isEqualTo(Map.of("owner", "ann"));
        assertThat(farm.isLocked()).isTrue();
        assertThat(farm.players()).isEmpty();
        assertThat(ledger().starts).isEqualTo(2);
        assertThat(ledger().roomsAtStart).isEqualTo(1);
    }

    @Test
    void whatIsNotSavedIsGone() {
        game.join("ann").send(new Valley.Settle());

        game.stopAndStart();
        game.advance(Duration.ofMinutes(1));

        assertThat(game.game().rooms(Valley.Fair.class)).isEmpty();
        assertThat(game.game().state(Valley.Weather.class).storms).isZero();
        assertThat(ledger().bells).as("of the second start's timer alone").isEqualTo(1);
    }

    @Test
    void timeTicksAndTimersGoOnFromWhereTheyStoppedWhileTheDateDoesNotWait() {
        game.setDate(Instant.parse("2031-05-01T00:00:00Z"));
        game.join("ann").send(new Valley.Settle());
        game.advance(Duration.ofSeconds(7));

        game.stopAndStart(Duration.ofDays(3));

        assertThat(game.game().now()).isEqualTo(7000);
        assertThat(Instant.ofEpochMilli(ledger().plantedAt)).isEqualTo("2031-05-01T00:00:00Z");
        assertThat(game.game().date()).isEqualTo("2031-05-04T00:00:07Z");
        game.advance(Duration.ofMillis(2999));
        assertThat(farms().get(0).state().crops).containsExactly("weed", "weed");
        game.advance(Duration.ofMillis(1));
        assertThat(farms().get(0).state().crops).containsExactly("weed", "weed", "wheat");
        assertThat(ledger().ticks).isEqualTo(10);
    }

    @Test
    void roomsComeBackOldestFirstAndNoIdOfARoomOrATimerIsUsedAgain() {
        TestPlayer ann = game.join("ann");
        for (int i = 0; i < 7; i++) {
            ann.send(new Valley.Settle());
        }
        game.command("raze", "Farm-13");

        game.stopAndStart();
        game.join("ann").send(new Valley.Settle());

        assertThat(farms())
                .extracting(Room::id)
                .containsExactly("Farm-1", "Farm-3", "Farm-5", "Farm-7", "Farm-9", "Farm-11", "Farm-15");
        assertThat(ledger().timers).hasSize(16).doesNotHaveDuplicates();
    }

    @Test
    void everyCharacterKeepsAnIdOfItsOwn() {
        Map<String, Long> ids = new HashMap<>();
        for (int i = 0; i < 450; i++) {
            TestPlayer player = game.join("ann", "hero" + i);
            ids.put("hero" + i, player.player().id());
            player.leave();
            if (i % 149 == 0) {
                game.stopAndStart();
            }
        }
        game.restoreFromSnapshot();
        game.stopAndStart();

        assertThat(ids.values())
                .doesNotHaveDuplicates()
                .doesNotContain(game.join("bob", "hero1").player().id());
        ids.forEach((character, id) ->
                assertThat(game.world().permanentId("ANN", character)).isEqualTo(id));
    }

    @Test
    void askingForAnIdDoesNotTakeIt() {
        assertThat(game.world().permanentId("ann", "ann"))
                .isEqualTo(game.join("bob").player().id());
    }

    @Test
    void aRequestOfAnEarlierLoginIsNotAnsweredToALaterOne() {
        TestPlayer first = game.join("ann");
        first.send(new Valley.Ask());
        game.stopAndStart();
        TestPlayer second = game.join("ann");
        second.send(new Valley.Ask());
        second.leave();
        TestPlayer third = game.join("ann");
        third.send(new Valley.Ask());
        game.restoreFromSnapshot();

        game.command("answer");
        game.command("turnDown");
        assertThat(third.received()).isEmpty();
        assertThat(third.refusals()).isEmpty();

        game.command("answer");
        assertThat(third.received()).containsExactly(new Valley.Answer());
    }

    @Test
    void aTestPlayerOfAnEarlierLoginCannotActForALaterOne() {
        TestPlayer first = game.join("ann");
        first.leave();
        TestPlayer second = game.join("ann");

        first.leave();

        assertThatThrownBy(() -> first.send(new Valley.Ask())).hasMessage("ann has left the game.");
        assertThat(second.player().name()).isEqualTo("ann");
        assertThat(game.player("ann")).isSameAs(second);
    }

    @Test
    void aGameThatSavesNothingForPlayersCanSave() {
        assertThat(game.join("ann").request(new Valley.Store(), Valley.Answer.class))
                .isEqualTo(new Valley.Answer());
    }

    @Test
    void aClientCannotOpenASavedRoom() {
        TestPlayer ann = game.join("ann");

        ann.send(RoomRequest.joinOrCreate(Valley.Farm.class, Map.of()));

        assertThat(ann.refusals()).singleElement().asString().contains("only the game opens a Farm");
    }

    @Test
    void onlyThePartsThatHaveChangedGiveOtherText() {
        game.join("ann").send(new Valley.Settle());
        Map<String, String> before = parts();

        game.advance(Duration.ofSeconds(3));
        game.restoreFromSnapshot();

        Map<String, String> changed = new HashMap<>(parts());
        changed.entrySet().removeAll(before.entrySet());
        assertThat(changed).containsOnlyKeys(SavedWorld.TIME, "Game/Ledger");
        assertThat(parts())
                .containsOnlyKeys(
                        "Time",
                        "Ids",
                        "Ids/0",
                        "Classes",
                        "Game/Ledger",
                        "Rooms/Farm-1",
                        "Rooms/Farm-1/Farm",
                        "Rooms/Farm-1/Timers/4",
                        "Rooms/Farm-1/Timers/5");
    }

    @Test
    void aGameWithoutASavedWorldStartsAfreshButForItsPlayersSaves() {
        TestGame casino = TestGame.of(SavingTest.Casino.class);
        TestPlayer ann = casino.join("ann");
        long id = ann.player().id();
        ann.send(new SavingTest.Casino.Win());
        casino.advance(Duration.ofSeconds(5));

        casino.stopAndStart();

        Player again = casino.join("ann").player();
        assertThat(again.state(SavingTest.Casino.Score.class).wins).isEqualTo(1);
        assertThat(again.id()).isNotEqualTo(id);
        assertThat(casino.game().now()).isZero();
    }
}
