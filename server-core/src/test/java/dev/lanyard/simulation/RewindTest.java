package dev.lanyard.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.api.Player;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.WorldTree;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.rewind.Rewinder;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.project.SideEffects;
import dev.lanyard.wire.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RewindTest extends Scenario {
    private static final String LOG_OUT = "{\"pid\":1,\"loginOrOut\":2}";

    private Reply reply;

    @BeforeEach
    void trade() {
        machine.onRewind = undone -> List.of(ann, bob).forEach(client -> client.rewound(undone));
        ann.trade(Market.Deal.PAY, "bob");
        settle();
        pass(100);
    }

    /** In steps, since a long silence counts as a suspension. */
    private String pass(int millis) {
        StringBuilder story = new StringBuilder();
        for (int left = millis; left > 0; left -= 400) {
            machine.pass(Math.min(left, 400));
            story.append(settle());
        }
        return story.toString();
    }

    private String rewind(BiFunction<Rewinder, Rewinder.Means, CompletableFuture<Reply>> how) {
        CompletableFuture<Reply> done = machine.game.rewind(how);
        String story = settle();
        reply = done.getNow(null);
        return story;
    }

    private String rewindBy(int millis) {
        return rewind((rewinder, means) -> rewinder.by(millis, false, means));
    }

    private String rewindTo(long position) {
        String story = rewind((rewinder, means) -> rewinder.to(position, false, means));
        assertThat(reply.ok()).as(reply.text()).isTrue();
        return story;
    }

    private long moment() {
        return machine.game.past().last().position();
    }

    private Player player(String name) {
        return machine.game.world().game().player(name).orElseThrow();
    }

    private int gold(String name) {
        return ((Market.Purse) machine.game.world().savedData(player(name).id())).gold;
    }

    private List<Save> saves(String name) {
        machine.game.unpause();
        pass(1500);
        return machine.saves.load(name);
    }

    @Test
    void everyoneIsToldAndGetsTheEarlierRoomViewsAndTime() {
        int gold = gold("ann");
        pass(10);
        ann.trade(Market.Deal.PAY, "bob");
        settle();
        pass(100);

        String story = rewindBy(105);

        assertThat(gold("ann")).isEqualTo(gold);
        assertThat(machine.game.world().now()).isEqualTo(105);
        assertThat(story.lines().filter(line -> line.contains("ann gets")).collect(Collectors.joining()))
                .containsSubsequence("9108", "\"millis\":105", "Stall-1", "\"whole\":{\"ticks\":1,\"deals\":1}")
                .doesNotContain("9106", "9104");
        assertThat(story).containsSubsequence("backup", "rewound");
        assertThat(pass(100)).contains("\"patch\":{\"ticks\":2}");
    }

    @Test
    void thoseWhoLeftGetTheirEarlierSavesAndThoseWhoCameJoinAgain() throws IOException {
        int gold = gold("bob");
        long before = moment();
        SimulatedClient cat = new SimulatedClient("cat", true, machine);
        cat.connect();
        settle();
        cat.read(machine.game.worldId());
        cat.trade(Market.Deal.KEEP, "bob");
        bob.send(LOG_OUT);
        settle();
        assertThat(machine.saves.onDisk("cat")).isPresent();

        rewindTo(before);
        cat.read(machine.game.worldId());

        assertThat(machine.game.world().game().players())
                .extracting(Player::name)
                .containsExactly("ann", "cat");
        assertThat(String.join("\n", machine.story)).containsPattern("(?s)cat gets[^\n]*9108.*cat gets[^\n]*9106");
        assertThat(saves("cat")).isEmpty();
        // Leaving costs 3.
        assertThat(saves("bob").get(0).data()).contains("\"gold\":" + (gold - 3));
        assertThat(machine.saves.surplus()).isZero();
    }

    @Test
    void whatWasUndoneCanBeGoneBackToAndSecondsCountAlongTheWayThere() {
        long early = moment();
        pass(100);
        bob.trade(Market.Deal.PAY, "ann");
        settle();
        pass(100);
        bob.send(LOG_OUT);
        settle();
        List<Save> left = saves("bob");
        long late = moment();
        long now = machine.game.world().now();
        assertThat(rewindTo(early)).contains("9104");
        assertThat(saves("bob")).isNotEqualTo(left);

        rewindTo(late);

        assertThat(machine.game.world().now()).isEqualTo(now);
        rewindBy(1000);
        assertThat(stall().deals).isEqualTo(2);
        assertThat(saves("bob")).isEqualTo(left);
        assertThat(machine.game.past().marks())
                .filteredOn(mark -> mark.kind() == Past.Mark.Kind.REWIND)
                .hasSize(3);
    }

    @Test
    void aCharacterMadeSinceIsGoneAndItsPlayerIsTheEarlierOneAgain() {
        long before = moment();
        ann.send("{\"pid\":" + Wire.CHARACTERS + ",\"create\":\"Knight\",\"choose\":\"Knight\"}");
        settle();
        assertThat(saves("ann")).hasSize(2);

        assertThat(rewindTo(before)).contains("\"characters\":[\"ann\"]", "\"chosen\":\"ann\"");
        assertThat(player("ann").character()).isEqualTo("ann");
        assertThat(saves("ann")).extracting(Save::character).containsExactly("ann");
    }

    @Test
    void aPutOffRequestFailsOnceAndIsNotAnsweredAgain() {
        ann.trade(Market.Deal.SLOW, "bob");
        settle();
        pass(100);
        machine.die(Machine.Death.GAME);
        settle();

        assertThat(rewindBy(50)).containsOnlyOnce("9005");
        assertThat(pass(6000)).doesNotContain("\"serial\"");
        assertThat(rewindBy(50)).doesNotContain("9005");
    }

    @Test
    void aTaskThatWasUnfinishedThenRunsAgainAndAnUndoneOneNeverEnds() {
        long before = moment();
        ann.trade(Market.Deal.ORDER, "bob");
        settle();
        PastIndex past = machine.game.past();
        long ordered = past.step(before, Past.Step.EVENT, 1).position();

        assertThat(rewindTo(ordered)).containsOnlyOnce("\"serial\":2");
        assertThat(rewindTo(before)).doesNotContain("\"serial\"");
    }

    @Test
    void theEarlierWorldGoesOnInTodaysCodeAndOutlivesACrash() {
        long before = moment();
        machine.edit();
        settle();
        pass(1000);

        rewindTo(before);
        machine.die(Machine.Death.POWER);
        settle();

        assertThat(machine.game.recovered).isTrue();
        assertThat(machine.game.world().definition()).isSameAs(machine.today().definition());
        assertThat(machine.game.world().now()).isEqualTo(100);
        assertThat(machine.game.core.clock.isPaused()).isTrue();
    }

    @Test
    void aGameThatIsHeldBeforeAFatalTickGoesOnFromTheEarlierMoment() {
        int[] deaths = {0};
        Market.onStep = () -> {
            if (machine.game.core != null && stall().ticks == 1 && deaths[0]++ < 2) {
                Market.exit.run();
            }
        };
        pass(100);
        assertThat(machine.game.core.resumption.heldBefore()).isNotNull();

        assertThat(rewindBy(150)).contains("9108", "9105");
        assertThat(machine.game.isHolding()).isFalse();
        assertThat(stall().ticks).isZero();
    }

    @Test
    void aReplayThatDiffersOrWouldRepeatASideEffectIsRefusedAndChangesNothing() {
        World world = machine.game.world();
        ann.trade(Market.Deal.PAY, "bob");
        settle();
        Market.whim = 1;
        assertThat(rewindBy(0)).doesNotContain("9108", "backup");
        assertThat(reply.text()).contains("not deterministic");

        Market.whim = 0;
        rewindBy(5000);
        assertThat(reply.text()).contains("goes back only 0.1 s");
        assertThat(machine.game.world()).isSameAs(world);

        machine.effects = new SideEffects(List.of(new SourceNote("Market.java", 7, "It writes a file.")), Set.of());
        machine.edit();
        settle();
        rewindBy(0);
        assertThat(reply.text()).contains("side effect");
    }

    @Test
    void aTimersEventCanBeSetByItsPathOnTheStatePage() throws IOException {
        ann.trade(Market.Deal.SLOW, "bob");
        settle();
        World world = machine.game.world();
        JsonNode tree = WorldTree.of(
                new ObjectMapper().readTree(Documents.describe(Snapshot.of(world, Purpose.DISPLAY, notes -> {}))));
        String timer = tree.get("Timers").properties().stream()
                .map(Map.Entry::getKey)
                .filter(name -> name.startsWith("Late"))
                .findFirst()
                .orElseThrow();

        world.setValue(new Event.ValueSet("Timers/" + timer + "/event/answer/luck", "13"));

        assertThat(pass(6000)).containsOnlyOnce("\"luck\":13,");
    }

    @Test
    void aValueThatIsSetReachesViewsAndSavesAndOutlivesACrash() {
        machine.game.world().setValue(new Event.ValueSet("Players/ann/Purse/gold", "777"));
        machine.game.world().setValue(new Event.ValueSet("Rooms/Stall-1/Stall/deals", "40"));
        assertThat(settle()).contains("\"deals\":40");
        assertThat(machine.saves.onDisk("ann").orElseThrow().data()).contains("777");
        assertThatThrownBy(() -> machine.game.world().setValue(new Event.ValueSet("Players/ann/Purse/gold", "1.5")))
                .hasMessageContaining("Players/ann/Purse/gold");

        machine.die(Machine.Death.GAME);
        settle();

        assertThat(machine.game.recovered).isTrue();
        assertThat(List.of(gold("ann"), stall().deals)).containsExactly(777, 40);
    }
}
