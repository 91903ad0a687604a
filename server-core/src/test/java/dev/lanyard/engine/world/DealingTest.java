package dev.lanyard.engine.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.Player;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a card game needs first: a shuffle, an answer, and a stack that shows its own mistake. */
class DealingTest {
    static final class Dealer implements Controller {

        @Message(2)
        record Deal(List<Integer> cards) {}

        @Message(3)
        record Cheat() {}

        @Handle
        void deal(Deal deal, Player player, Game game) {
            List<Integer> deck = new ArrayList<>(deal.cards());
            game.shuffle(deck);
            player.reply(new Deal(deck));
        }

        @Handle
        void cheat(Cheat cheat, Player player, Game game) {
            deal(new Deal(List.of()), player, game);
            player.kick("No.");
        }
    }

    private static List<Dealer.Deal> sixtyDeals() {
        TestPlayer ann = TestGame.of(Dealer.class).join("ann");
        return Stream.generate(() -> ann.request(new Dealer.Deal(List.of(1, 2, 3)), Dealer.Deal.class))
                .limit(60)
                .toList();
    }

    @Test
    void aShuffleReachesEveryOrderAndIsTheSameInEveryRun() {
        assertThat(Set.copyOf(sixtyDeals()))
                .hasSize(6)
                .allSatisfy(deal -> assertThat(deal.cards()).containsExactlyInAnyOrder(1, 2, 3));
        assertThat(sixtyDeals()).isEqualTo(sixtyDeals());
    }

    @Test
    void aReplyGoesOutAheadOfTheKickThatFollowsIt() {
        TestPlayer ann = TestGame.of(Dealer.class).join("ann");

        assertThat(ann.request(new Dealer.Cheat(), Dealer.Deal.class).cards()).isEmpty();
        assertThat(ann.kickReason()).contains("No.");
    }

    static final class Clumsy implements Controller {
        @Handle
        void play(Dealer.Deal deal) {
            if (deal.cards().isEmpty()) {
                throw new IllegalStateException("Dropped the deck.");
            }
        }
    }

    @Test
    void aFailuresStackEndsAtTheGamesMethod() {
        TestPlayer ann = TestGame.of(Clumsy.class).join("ann");

        assertThatThrownBy(() -> ann.send(new Dealer.Deal(List.of())))
                .cause()
                .satisfies(cause -> assertThat(cause.getStackTrace())
                        .extracting(StackTraceElement::getMethodName)
                        .containsExactly("play"));
    }
}
