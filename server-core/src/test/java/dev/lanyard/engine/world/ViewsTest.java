package dev.lanyard.engine.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.Player;
import dev.lanyard.api.PlayerState;
import dev.lanyard.api.Room;
import dev.lanyard.api.RoomRequest;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.View;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ViewsTest {
    static final class Cards implements Controller {
        @RoomType(matchmaking = true)
        static final class Desk {
            int pot;
        }

        @RoomType(matchmaking = true, tickMillis = 50)
        static final class Race {
            int laps;
        }

        @RoomType(matchmaking = true)
        static final class Hall {}

        @PlayerState
        static final class Held {
            final List<String> cards = new ArrayList<>();
        }

        @Message(2)
        record Bet(int amount) {}

        @Message(3)
        record Draw(String card) {}

        @Message(4)
        record Board(int pot, List<String> present) {}

        @Message(5)
        record Hand(List<String> cards) {}

        @Message(6)
        record Tip(String room) {}

        @Message(7)
        record Crowd(int online) {}

        @View
        Board board(Room<Desk> room, Player unused) {
            return new Board(
                    room.state().pot,
                    room.players().stream()
                            .filter(Player::isConnected)
                            .map(Player::name)
                            .toList());
        }

        @View
        @Nullable
        Hand hand(Desk desk, Held held, Player player) {
            if (held.cards.contains("joker")) {
                player.send(new Hand(List.of()));
            }
            return held.cards.isEmpty() ? null : new Hand(held.cards);
        }

        @View
        Board laps(Race race) {
            return new Board(race.laps, List.of());
        }

        @View
        Crowd crowd(Hall hall, Game game) {
            return new Crowd(game.players().size());
        }

        @Handle
        void bet(Bet bet, Desk desk) {
            desk.pot += bet.amount();
        }

        @Handle
        void lap(Bet bet, Race race) {
            race.laps += bet.amount();
        }

        @Handle
        void draw(Draw draw, Held held) {
            held.cards.add(draw.card());
        }

        @Handle
        void tip(Tip tip, Game game) {
            game.room(Desk.class, tip.room()).orElseThrow().state().pot++;
        }

        @OnTick
        void tick(Race race) {}
    }

    private final TestGame game = TestGame.of(Cards.class);

    private TestPlayer in(Class<?> type, String name) {
        TestPlayer player = game.join(name);
        player.send(RoomRequest.joinOrCreate(type, Map.of()));
        return player;
    }

    @Test
    void eachPlayerSeesTheirOwnViewAndALatecomerAllOfIt() {
        TestPlayer ann = in(Cards.Desk.class, "ann");
        ann.send(new Cards.Bet(5));
        ann.send(new Cards.Draw("ace"));
        TestPlayer bob = in(Cards.Desk.class, "bob");

        assertThat(bob.view(Cards.Board.class))
                .isEqualTo(new Cards.Board(5, List.of("ann", "bob")))
                .isEqualTo(ann.view(Cards.Board.class));
        assertThat(ann.view(Cards.Hand.class).cards()).containsExactly("ace");
        assertThat(bob.findView(Cards.Hand.class)).isEmpty();
    }

    @Test
    void aChangeFromOutsideTheRoomIsNoticed() {
        TestPlayer ann = in(Cards.Desk.class, "ann");
        TestPlayer watcher = in(Cards.Hall.class, "watcher");
        game.restoreFromSnapshot();

        game.join("bob").send(new Cards.Tip("Desk-1"));

        assertThat(ann.view(Cards.Board.class).pot()).isEqualTo(1);
        assertThat(watcher.view(Cards.Crowd.class).online()).isEqualTo(3);
    }

    @Test
    void viewsEndWithTheRoomAndComeBackWithThePlayer() {
        TestPlayer ann = in(Cards.Desk.class, "ann");
        TestPlayer bob = in(Cards.Desk.class, "bob");
        ann.send(new Cards.Draw("ace"));

        ann.drop();
        bob.send(new Cards.Bet(2));
        assertThat(bob.view(Cards.Board.class).present()).containsExactly("bob");
        ann.comeBack();
        assertThat(ann.view(Cards.Board.class)).isEqualTo(new Cards.Board(2, List.of("ann", "bob")));

        ann.send(RoomRequest.joinOrCreate(Cards.Race.class, Map.of()));
        assertThat(ann.view(Cards.Board.class).pot()).isZero();
        assertThat(ann.findView(Cards.Hand.class)).isEmpty();
    }

    @Test
    void aRoomThatTicksQuicklySendsItsViewsAfterTheTick() {
        TestPlayer ann = in(Cards.Race.class, "ann");
        ann.send(new Cards.Bet(3));
        assertThat(ann.view(Cards.Board.class).pot()).isZero();

        game.tick();
        assertThat(ann.view(Cards.Board.class).pot()).isEqualTo(3);
    }

    @Test
    void aViewThatSendsFails() {
        TestPlayer ann = in(Cards.Desk.class, "ann");
        assertThatThrownBy(() -> ann.send(new Cards.Draw("joker"))).hasMessageContainingAll("Cards.hand", "only reads");
    }

    static final class Twice implements Controller {
        @View
        Cards.Hand one(Cards.Desk desk) {
            return new Cards.Hand(List.of());
        }

        @View
        Cards.Hand two(Cards.Desk desk) {
            return one(desk);
        }
    }

    static final class NoMessage implements Controller {
        @View
        String text(Cards.Desk desk) {
            return "";
        }
    }

    @Test
    void anUnusableViewStopsTheStart() {
        assertThatThrownBy(() -> TestGame.of(Twice.class)).hasMessageContaining("Twice.one and Twice.two");
        assertThatThrownBy(() -> TestGame.of(NoMessage.class))
                .hasMessageContainingAll("NoMessage.text", "not a message");
    }
}
