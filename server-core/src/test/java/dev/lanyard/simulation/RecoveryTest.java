package dev.lanyard.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.SourceNote;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.Ring;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.storage.project.SideEffects;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What recovery does in each case that the manual names. */
class RecoveryTest extends Scenario {
    private static final SideEffects WRITES_A_FILE =
            new SideEffects(List.of(new SourceNote("Market.java", 7, "It writes a file.")), Set.of());

    private String kill() {
        machine.die(Machine.Death.GAME);
        return settle();
    }

    private void trade() {
        ann.trade(Market.Deal.PAY, "bob");
        settle();
    }

    private void assertSetAsideAtTheNextCrash() throws IOException {
        long number = machine.game.core.journal.number();
        machine.mayLoseWorld = true;
        assertThat(kill()).contains("started afresh", "9106");
        assertThat(new JournalReader(machine.disk, number).state()).isEqualTo(Ring.State.SET_ASIDE);
        assertThat(machine.saves.surplus()).isZero();
    }

    private String file(String suffix) {
        return machine.disk.names().stream()
                .filter(name -> name.endsWith(suffix))
                .reduce((first, last) -> last)
                .orElseThrow();
    }

    @Test
    void playersSeeAPauseAndTheWorldHasItsStateAndTime() {
        trade();
        machine.pass(250);
        settle();
        machine.pass(40);
        settle();
        long now = machine.game.world().now();

        assertThat(kill()).contains("recovered", "9104", "9105").doesNotContain("9106", "\"whole\"");
        assertThat(machine.game.world().now()).isEqualTo(now);
        assertThat(stall())
                .extracting(stall -> stall.ticks, stall -> stall.deals)
                .containsExactly(2, 1);
    }

    @Test
    void requestsThatEndTheGameAreEachTriedTwiceAndSkippedAndTheRestAreAnswered() {
        ann.trade(Market.Deal.PAY, "bob");
        ann.trade(Market.Deal.POISON, "bob");
        bob.trade(Market.Deal.POISON, "ann");
        bob.trade(Market.Deal.PAY, "ann");

        String story = settle();

        assertThat(story.lines().filter(line -> line.endsWith("death of GAME"))).hasSize(4);
        assertThat(story.lines().filter(line -> line.contains("9005"))).hasSize(2);
        assertThat(stall().deals).isEqualTo(2);
        List.of(ann, bob).forEach(client -> client.checkAnswers(true));
    }

    @Test
    void aTickThatEndsTheGameTwiceHoldsItAlsoThroughAnotherCrashUntilItIsRetried() {
        Market.onStep = () -> {
            if (machine.game.core != null) {
                Market.exit.run();
            }
        };
        machine.pass(100);
        assertThat(settle()).contains("9104").doesNotContain("9105");
        assertThat(machine.game.core.resumption.heldBefore()).endsWith(".tick");

        ann.trade(Market.Deal.PAY, "bob");
        machine.pass(400);
        assertThat(kill()).doesNotContain("9105");
        assertThat(stall())
                .extracting(stall -> stall.ticks, stall -> stall.deals)
                .containsExactly(0, 0);

        Market.onStep = () -> {};
        machine.game.retry();
        assertThat(settle()).contains("9105");
        assertThat(stall())
                .extracting(stall -> stall.ticks, stall -> stall.deals)
                .containsExactly(1, 1);
    }

    @Test
    void aReplayWhoseOutputDiffersSetsTheJournalAside() throws IOException {
        trade();
        Market.whim = 1;
        assertSetAsideAtTheNextCrash();
    }

    @Test
    void aReplayWhoseSavesAloneDifferSetsTheJournalAside() throws IOException {
        ((Market.Purse) machine.game
                        .world()
                        .savedData(machine.game.world().game().players().get(0).id()))
                .lastSerial = 5;
        machine.pass(1000);
        settle();
        assertSetAsideAtTheNextCrash();
    }

    @Test
    void damageToWhatWasOnDiskIsNotTakenForATornTail() throws IOException {
        trade();
        machine.pass(500);
        machine.disk.flip(file(".log"), 20);
        machine.disk = machine.disk.afterKill();
        machine.disk.flip(file("ring"), 64 + (int) ((Long.parseLong(file(".log").split("[/-]", -1)[1]) + 20) % 2048));
        assertSetAsideAtTheNextCrash();
    }

    @Test
    void aBuildThatIsGoneSetsTheJournalAside() throws IOException {
        machine.builds.keepOnly(Set.of());
        assertSetAsideAtTheNextCrash();
    }

    @Test
    void aSideEffectIsToldBeforehandAndIsNotRepeated() throws IOException {
        machine.effects = WRITES_A_FILE;
        machine.edit();
        settle();

        assertThat(machine.game.alerts()).singleElement().asString().contains("would end every match", "Market.java:7");
        assertSetAsideAtTheNextCrash();
    }

    @Test
    void savesThatWerePutBackByHandWin() throws IOException {
        MemorySaves older = machine.saves.afterKill();
        ann.trade(Market.Deal.KEEP, "bob");
        settle();
        machine.saves = older;

        assertSetAsideAtTheNextCrash();
        assertThat(machine.saves.onDisk("ann")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"OUT_OF_MEMORY", "OWN_EXIT"})
    void aWorldThatKeepsEndingItsProcessOutsideItsEventsIsGivenUp(ToChild.Ending ending) throws IOException {
        machine.ending = ending;
        assertThat(kill() + kill()).doesNotContain("afresh");
        assertSetAsideAtTheNextCrash();
    }

    @Test
    void aRestartThatIsCutShortStillMakesEveryoneLeaveAndSavesThem() {
        trade();
        machine.restart();

        assertThat(kill()).contains("started afresh");
        assertThat(machine.saves.onDisk("ann").orElseThrow().data()).contains("\"lastSerial\":1");
        assertThat(machine.saves.surplus()).isZero();
    }

    @Test
    void aGameWhoseDiskIsFullPlaysOnUnderABannerAndBeginsAnotherJournal() {
        machine.disk.full = true;
        trade();
        machine.pass(500);
        trade();
        assertThat(machine.game.alerts()).singleElement().asString().contains("cannot be written", "No space left");

        machine.disk.full = false;
        machine.pass(2000);
        trade();
        assertThat(machine.game.alerts()).isEmpty();
        assertThat(kill()).contains("recovered");
        assertThat(stall().deals).isEqualTo(3);
    }

    @Test
    void aJournalThatIsRemovedIsMadeAgain() {
        trade();
        machine.disk.names().forEach(machine.disk::delete);
        for (int i = 0; i < 6; i++) {
            machine.pass(500);
            settle();
        }

        assertThat(kill()).contains("recovered");
        assertThat(stall().deals).isOne();
    }

    @Test
    void anUnfinishedTaskRunsAgainOrFailsIfItHasSideEffects() {
        assertThat(crashDuringATask()).contains("\"serial\":1");

        machine.effects = new SideEffects(List.of(), Set.of(Market.Delivery.class.getName()));
        machine.edit();
        settle();
        assertThat(crashDuringATask()).doesNotContain("\"serial\":2");
        assertThat(machine.game.core.journal.processState().tasks()).isEmpty();
    }

    private String crashDuringATask() {
        ann.trade(Market.Deal.ORDER, "bob");
        List.of(1, 2, 0).forEach(machine::advance);
        assertThat(machine.game.core.journal.processState().tasks()).hasSize(1);
        return kill();
    }
}
