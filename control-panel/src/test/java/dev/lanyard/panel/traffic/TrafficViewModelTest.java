package dev.lanyard.panel.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.panel.model.GameOffer;
import dev.lanyard.panel.model.ScriptedServer;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TrafficViewModelTest {
    private static final Exchange CAST =
            new Exchange(1, true, "ann", 3, "Cast", 9, 5, "handled", true, "{\"skill\":2}");
    private static final Exchange REFUSED = new Exchange(2, true, "bob", 3, "Cast", 9, 5, "refused", false, "\"big\"");
    private static final Exchange WORLD = new Exchange(3, false, "everyone", 5, "World", 9, -1, "sent", true, "{}");

    private final ScriptedServer server = new ScriptedServer();
    private final TrafficViewModel model =
            new TrafficViewModel(server.serverModel, new GameOffer(server.serverModel), server.background);

    @BeforeEach
    void show() {
        server.offer = new Detail.Offer(List.of(new Detail.Form(3, "Cast", "{\"skill\":0}")), List.of());
        server.tick();
        model.setShown(true);
        server.settle();
    }

    @Test
    void itWatchesOnlyWhileShownAndFollowingAndOneQuestionAtATime() {
        server.commands.clear();
        server.serverModel.beat();
        server.serverModel.beat();
        server.settle();
        assertThat(server.commands).containsExactly(new Command.Watch(TrafficFilter.ALL));

        model.following.set(false);
        server.beat(3);
        model.setShown(false);
        model.following.set(true);
        server.beat(3);
        assertThat(server.commands).hasSize(1);
    }

    @Test
    void filtersGoToTheSourceAndNarrowWhatIsHereAlready() {
        arrive(0, List.of(CAST, REFUSED, WORLD));
        model.showOnly("ann");
        assertThat(shown()).containsExactly(CAST, WORLD);
        model.filters.ids.set("3, -2 !5 3x");
        model.filters.direction.set(Filters.Direction.RECEIVED);
        server.beat(2);
        assertThat(model.filters.idsInvalid.getValue()).isTrue();
        assertThat(server.commands)
                .endsWith(new Command.Watch(new TrafficFilter(
                        "ann",
                        new TrafficFilter.Kinds(Set.of(3, -2), Set.of()),
                        new TrafficFilter.Kinds(Set.of(5), Set.of()),
                        true,
                        false,
                        false)));

        model.showOnly("");
        model.filters.problemsOnly.set(true);
        assertThat(shown()).containsExactly(REFUSED);
    }

    @Test
    void aNameFindsOrHidesAViewsUpdatesAndGoesTogetherWithIds() {
        Exchange board = new Exchange(4, false, "ann", -7, "ViewUpdate Board", 9, -1, "sent", true, "{}");
        Exchange hand = new Exchange(5, false, "ann", -7, "ViewUpdate Hand", 9, -1, "sent", true, "{}");
        arrive(0, List.of(CAST, WORLD, board, hand));
        model.filters.ids.set("HAN");
        assertThat(shown()).containsExactly(hand);
        model.filters.ids.set("3 Board");
        assertThat(shown()).containsExactly(CAST, board);
        model.filters.ids.set("-7 !board");
        assertThat(shown()).containsExactly(hand);
        assertThat(model.filters.idsInvalid.getValue()).isFalse();
    }

    @Test
    void aFloodIsBoundedAndCalledASample() {
        arrive(40_000, Collections.nCopies(TrafficViewModel.MAX_ROWS, WORLD));
        assertThat(model.sampling.get()).contains("5,000 of the last 45,000");
        arrive(0, List.of(CAST));
        assertThat(shown()).hasSize(TrafficViewModel.MAX_ROWS).endsWith(CAST);
        server.beat(10);
        assertThat(model.sampling.get()).isEmpty();
    }

    @Test
    void aSelectedRequestIsEditedAndSentAndItsSenderFollowed() {
        model.following.set(false);
        model.selected.set(Optional.of(REFUSED));
        model.editSelected();
        assertThat(model.sender.json.get()).isEqualToIgnoringWhitespace("{\"skill\":0}");
        model.selected.set(Optional.of(CAST));
        model.editSelected();
        assertThat(model.sender.json.get()).isEqualToIgnoringWhitespace(CAST.json());

        model.sender.json.set("{\"skill\":1}");
        server.reply = Reply.refused("That name is taken.");
        model.sender.send();
        server.settle();
        assertThat(server.commands)
                .endsWith(
                        new Command.Watch(TrafficFilter.of("tester")),
                        new Command.SendAs("tester", 3, "{\"skill\":1}"));
        assertThat(model.sender.outcome.get()).isEqualTo(server.reply);
    }

    @Test
    void theFormsAreFetchedAgainOnlyAfterAReload() {
        server.beat(3);
        assertThat(server.asked(Command.Describe.class)).hasSize(1);
        server.offer = new Detail.Offer(List.of(), List.of());
        server.debugging = new Debugging(false, false, 0, false, 1, null);
        server.tick();
        server.beat(1);
        assertThat(model.sender.forms.getValue()).isEmpty();
    }

    private void arrive(long skipped, List<Exchange> messages) {
        server.reply = Reply.with(new Detail.Exchanges(messages, skipped));
        server.beat(1);
        server.reply = Reply.with(new Detail.Exchanges(List.of(), 0));
    }

    private List<Exchange> shown() {
        return model.rows.get().stream().map(Captured::message).toList();
    }
}
