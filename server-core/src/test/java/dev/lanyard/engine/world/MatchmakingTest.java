package dev.lanyard.engine.world;

import static dev.lanyard.api.RoomRequest.createPrivate;
import static dev.lanyard.api.RoomRequest.join;
import static dev.lanyard.api.RoomRequest.joinOrCreate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Filter;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnAdmit;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import dev.lanyard.api.RoomInfo;
import dev.lanyard.api.RoomRequest;
import dev.lanyard.api.RoomType;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import dev.lanyard.wire.Codes;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MatchmakingTest {
    static final class Club implements Controller {
        @RoomType(capacity = 2, matchmaking = true)
        static final class Lobby {}

        @RoomType(capacity = 3)
        static final class Match {}

        @RoomType(matchmaking = true, keepWhenEmpty = true)
        static final class Plaza {}

        @Message(2)
        record Lock(boolean locked) {}

        @Message(3)
        record Start(String match) {}

        @Message(4)
        record Hide() {}

        @Filter
        void banned(Player player, RoomRequest request) {
            if (player.name().equals("outlaw")) {
                player.refuse(2100, "No rooms for you.");
            }
        }

        @OnAdmit
        void admit(Player player, Room<Lobby> room) {
            if ("secret".equals(room.properties().get("mode"))) {
                player.refuse(2101, "Unknown mode.");
            }
        }

        @Handle
        void lock(Lock lock, Room<Lobby> room) {
            room.setLocked(lock.locked());
        }

        @Handle
        void hide(Hide hide, Room<Lobby> room) {
            room.makePrivate();
        }

        @Message(5)
        record Follow() {}

        @Handle
        void follow(Follow follow, Room<Lobby> room, Game game) {
            Room<Lobby> next = game.openRoom(new Lobby());
            room.passCodeTo(next);
            game.move(room.players(), next);
        }

        @Handle
        void start(Start start, Room<Lobby> lobby, Game game) {
            game.move(
                    lobby.players(), game.room(Match.class, start.match()).orElseGet(() -> game.openRoom(new Match())));
        }
    }

    private static final Map<String, String> HARD = Map.of("mode", "hard");

    private final TestGame game = TestGame.of(Club.class);
    private final TestPlayer ann = game.join("ann");
    private final TestPlayer bob = game.join("bob");
    private final TestPlayer cat = game.join("cat");

    private static String roomOf(TestPlayer player) {
        return player.room().map(RoomInfo::id).orElse("none");
    }

    private static int refusal(TestPlayer player, RoomRequest request) {
        player.clear();
        player.send(request);
        return player.refusals().get(0).code();
    }

    @Test
    void playersMeetByTypeAndPropertiesUntilARoomIsFull() {
        TestPlayer dan = game.join("dan");
        ann.send(joinOrCreate(Club.Lobby.class, Map.of("mode", "hard", "map", "cave")));
        bob.send(joinOrCreate(Club.Lobby.class, Map.of("mode", "easy")));
        cat.send(joinOrCreate(Club.Lobby.class, HARD));
        dan.send(joinOrCreate(Club.Lobby.class, HARD));
        cat.send(joinOrCreate(Club.Lobby.class, HARD));

        assertThat(Stream.of(ann, bob, cat, dan).map(MatchmakingTest::roomOf))
                .containsExactly("Lobby-1", "Lobby-2", "Lobby-1", "Lobby-3");
        assertThat(ann.room())
                .contains(new RoomInfo("Lobby-1", "Lobby", 2, 2, false, "", Map.of("mode", "hard", "map", "cave")));
        assertThat(refusal(dan, join("Lobby-1"))).isEqualTo(Codes.ROOM_CLOSED);
        assertThat(roomOf(dan)).isEqualTo("Lobby-3");
    }

    @Test
    void aPrivateRoomIsReachedByItsCodeAlone() {
        cat.send(RoomRequest.list(Club.Lobby.class));
        ann.send(createPrivate(Club.Lobby.class, Map.of()));
        String code = ann.room().orElseThrow().code();
        game.restoreFromSnapshot();

        assertThat(cat.roomList()).isEmpty();
        assertThat(refusal(bob, join("Lobby-1"))).isEqualTo(Codes.NO_SUCH_ROOM);
        cat.send(joinOrCreate(Club.Lobby.class, Map.of()));
        bob.send(join(" " + code.substring(0, 2).toLowerCase(Locale.ROOT) + "-" + code.substring(2)));

        assertThat(List.of(roomOf(bob), roomOf(cat))).containsExactly("Lobby-1", "Lobby-2");
        ann.leave();
        bob.leave();
        assertThat(refusal(cat, join(code))).isEqualTo(Codes.NO_SUCH_ROOM);
    }

    @Test
    void aCodeCanFollowItsPlayersToTheirNextRoom() {
        ann.send(createPrivate(Club.Lobby.class, Map.of()));
        String code = ann.room().orElseThrow().code();

        ann.send(new Club.Follow());
        bob.send(join(code));

        assertThat(List.of(roomOf(ann), roomOf(bob))).containsOnly("Lobby-2");
    }

    @Test
    void guessingCodesIsStoppedForAMinute() {
        ann.send(createPrivate(Club.Lobby.class, Map.of()));
        RoomRequest right = join(ann.room().orElseThrow().code());
        for (int i = 0; i < 10; i++) {
            assertThat(refusal(bob, join("AAAA" + i))).isEqualTo(Codes.NO_SUCH_ROOM);
        }
        assertThat(refusal(bob, right)).isEqualTo(Codes.BUSY);

        game.advance(Duration.ofMinutes(1));
        bob.send(right);
        assertThat(roomOf(bob)).isEqualTo("Lobby-1");
    }

    @Test
    void theListFollowsEveryChangeAndIsWholeAgainAfterADrop() {
        ann.send(RoomRequest.create(Club.Lobby.class, HARD));
        cat.send(RoomRequest.list(Club.Lobby.class));
        bob.send(RoomRequest.create(Club.Lobby.class, Map.of()));
        ann.send(new Club.Lock(true));
        assertThat(cat.roomList())
                .extracting(RoomInfo::id, RoomInfo::locked)
                .containsExactly(tuple("Lobby-1", true), tuple("Lobby-2", false));

        game.restoreFromSnapshot();
        bob.send(new Club.Hide());
        assertThat(cat.roomList()).extracting(RoomInfo::id).containsExactly("Lobby-1");

        cat.drop();
        ann.send(RoomRequest.create(Club.Lobby.class, Map.of()));
        cat.comeBack();
        assertThat(cat.roomList()).extracting(RoomInfo::id).containsExactly("Lobby-3");

        cat.send(RoomRequest.stopListing());
        ann.send(RoomRequest.leave());
        assertThat(cat.roomList()).hasSize(1);
        assertThat(ann.room()).isEmpty();
    }

    @Test
    void aListOfMoreRoomsThanOneMessageHoldsArrivesWhole() {
        IntStream.range(0, 120).forEach(i -> game.join("p" + i).send(RoomRequest.create(Club.Lobby.class, Map.of())));
        ann.send(RoomRequest.list(Club.Lobby.class));
        assertThat(ann.roomList()).hasSize(120);
    }

    @Test
    void aLockedRoomRefusesClientsAndIsPassedOver() {
        ann.send(RoomRequest.create(Club.Lobby.class, Map.of()));
        ann.send(new Club.Lock(true));

        assertThat(refusal(bob, join("Lobby-1"))).isEqualTo(Codes.ROOM_CLOSED);
        bob.send(joinOrCreate(Club.Lobby.class, Map.of()));
        ann.send(new Club.Lock(false));
        cat.send(join("Lobby-1"));

        assertThat(List.of(roomOf(bob), roomOf(cat))).containsExactly("Lobby-2", "Lobby-1");
    }

    @Test
    void aGroupMovesTogetherOrNotAtAll() {
        TestPlayer dan = game.join("dan");
        Stream.of(ann, bob, cat, dan).forEach(player -> player.send(joinOrCreate(Club.Lobby.class, Map.of())));
        ann.send(new Club.Start(""));

        assertThatThrownBy(() -> cat.send(new Club.Start("Match-3"))).hasMessageContaining("no place for 2 more");
        assertThat(Stream.of(ann, bob, cat, dan).map(MatchmakingTest::roomOf))
                .containsExactly("Match-3", "Match-3", "Lobby-2", "Lobby-2");
        assertThat(refusal(cat, join("Match-3"))).isEqualTo(Codes.NO_SUCH_ROOM);
    }

    @Test
    void aRefusedRequestLeavesNoRoomBehind() {
        cat.send(RoomRequest.list(Club.Lobby.class));

        assertThat(refusal(game.join("outlaw"), RoomRequest.create(Club.Lobby.class, Map.of())))
                .isEqualTo(2100);
        assertThat(refusal(ann, RoomRequest.create(Club.Lobby.class, Map.of("mode", "secret"))))
                .isEqualTo(2101);
        assertThat(refusal(ann, RoomRequest.create(Club.Lobby.class, Map.of("name", "x".repeat(129)))))
                .isEqualTo(Codes.ROOM_CLOSED);
        assertThat(refusal(ann, RoomRequest.create(Club.Match.class, Map.of()))).isEqualTo(Codes.NO_SUCH_ROOM);
        assertThat(refusal(ann, joinOrCreate(Club.Plaza.class, Map.of()))).isEqualTo(Codes.ROOM_CLOSED);

        assertThat(game.game().rooms(Club.Lobby.class)).isEmpty();
        assertThat(cat.roomList()).isEmpty();
    }
}
