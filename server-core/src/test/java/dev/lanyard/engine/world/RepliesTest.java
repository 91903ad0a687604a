package dev.lanyard.engine.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnEvent;
import dev.lanyard.api.Pending;
import dev.lanyard.api.Player;
import dev.lanyard.api.RoomInfo;
import dev.lanyard.api.RoomRequest;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.Saved;
import dev.lanyard.api.View;
import dev.lanyard.engine.world.TavernMessages.Counter;
import dev.lanyard.engine.world.TavernMessages.Order;
import dev.lanyard.engine.world.TavernMessages.Poured;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RepliesTest {
    static final class Shop implements Controller {
        @Saved
        static final class Bag {
            int items;
        }

        @Message(2)
        record Buy(String how) {}

        @Message(3)
        record Bought(int items) {}

        record Stored(Pending request, boolean sorry) {}

        @Handle
        void buy(Player player, Buy buy, Bag bag) {
            bag.items++;
            player.send(new Bought(-1));
            if (buy.how().startsWith("later")) {
                player.save(new Stored(player.replyLater(), buy.how().endsWith("not")));
            } else if (!buy.how().equals("silently")) {
                player.reply(new Bought(bag.items));
            }
            if (buy.how().equals("twice")) {
                player.reply(new Bought(0));
            }
        }

        @OnEvent
        void stored(Stored stored, Game game, Bag bag) {
            if (stored.sorry()) {
                game.refuse(stored.request(), 2100, "Sold out.");
            } else {
                game.reply(stored.request(), new Bought(bag.items));
            }
        }
    }

    private final TestGame game = TestGame.of(Shop.class);
    private final TestPlayer ann = game.join("ann");

    @Test
    void theReplyIsToldFromOtherMessagesOfItsTypeNowOrLater() {
        assertThat(ann.request(new Shop.Buy("now"), Shop.Bought.class).items()).isEqualTo(1);
        assertThat(ann.request(new Shop.Buy("later"), Shop.Bought.class).items())
                .isEqualTo(2);
        assertThatThrownBy(() -> ann.request(new Shop.Buy("silently"), Shop.Bought.class))
                .hasMessageContaining("no Bought in reply");
    }

    @Test
    void aPlainClientGetsTheSameReplyAndRefusalWithNothingAroundThem() {
        ann.send(new Shop.Buy("later"));
        ann.send(new Shop.Buy("later not"));
        game.restoreFromSnapshot();
        game.finishTasks();

        assertThat(ann.received(Shop.Bought.class))
                .extracting(Shop.Bought::items)
                .containsExactly(-1, -1, 2);
        assertThat(ann.refusals()).containsExactly(new TestPlayer.Refusal(2, 2100, "Sold out."));
    }

    @Test
    void aRequestIsAnsweredOnce() {
        assertThatThrownBy(() -> ann.send(new Shop.Buy("twice"))).hasMessageContaining("no request to reply to");
        assertThat(ann.refusals()).isEmpty();
    }

    static final class Tavern implements Controller {
        @RoomType(matchmaking = true)
        static final class Bar {
            final Map<String, Integer> orders = new LinkedHashMap<>();
        }

        @Handle
        void order(Player player, Order order, Bar bar) {
            player.reply(Poured.newBuilder()
                    .setCount(bar.orders.merge(order.getDrink(), 1, Integer::sum))
                    .build());
        }

        @View
        Counter counter(Bar bar) {
            return Counter.newBuilder().putAllOrders(bar.orders).build();
        }
    }

    @Test
    void aProtobufGameHasRoomsViewsAndReplies() {
        TestPlayer bob = TestGame.of(Tavern.class).join("bob");
        bob.send(RoomRequest.list(Tavern.Bar.class));
        bob.send(RoomRequest.joinOrCreate(Tavern.Bar.class, Map.of("music", "loud")));

        assertThat(bob.request(Order.newBuilder().setDrink("tea").build(), Poured.class)
                        .getCount())
                .isEqualTo(1);
        assertThat(bob.view(Counter.class).getOrdersMap()).isEqualTo(Map.of("tea", 1));
        assertThat(bob.roomList())
                .containsExactly(bob.room().orElseThrow())
                .first()
                .extracting(RoomInfo::properties)
                .isEqualTo(Map.of("music", "loud"));
    }
}
