package dev.lanyard.panel.past;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CursorViewModelTest extends Looking {
    @Test
    void stepsThatComeFasterThanTheirAnswersAllCount() {
        for (int i = 0; i < 3; i++) {
            cursor.step(Past.Step.EVENT, -1);
        }
        assertThat(at()).isEqualTo(997);
        cursor.step(Past.Step.TICK, -1);
        cursor.step(Past.Step.TICK, -1);
        cursor.step(Past.Step.EVENT, 1);
        assertThat(at()).isEqualTo(991);
    }

    @Test
    void aDragEndsWhereItWasLetGoWithoutVisitingAllThatItPassed() {
        List<Long> visited = new ArrayList<>();
        cursor.moment.addListener(
                (observed, before, now) -> visited.add(now.orElseThrow().position() / 10));
        for (int event = 900; event >= 200; event--) {
            cursor.dragTo((double) past.event(event).epochMillis());
        }
        server.settle();
        assertThat(visited).containsExactly(900L, 200L);
    }

    @Test
    void anAnswerThatComesAfterGoingLiveIsDropped() {
        cursor.dragTo(ScriptedPast.START);
        cursor.goLive();
        server.settle();
        assertThat(cursor.isLive()).isTrue();
        cursor.step(Past.Step.EVENT, -1);
        assertThat(at()).isEqualTo(999);
    }

    @ParameterizedTest
    @CsvSource({"1×,510", "0.5,505", "'2,5 x',525", "-4×,460", "fast,500"})
    void itPlaysAtAnySpeed(String speed, long reached) {
        goTo(500);
        cursor.speed.set(speed);
        cursor.playOrStop();
        cursor.advance(1000);
        assertThat(at()).isEqualTo(reached);
    }

    @ParameterizedTest
    @CsvSource({"1,500,502", "-1,501,499"})
    void playingJumpsOverAPause(String speed, int from, long reached) {
        past.pauseAfter = 500;
        readSpan();
        goTo(from);
        cursor.speed.set(speed);
        cursor.playOrStop();
        cursor.advance(100);
        server.settle();
        cursor.advance(100);
        assertThat(at()).isEqualTo(reached);
    }

    @Test
    void playingEndsLiveInTheGameAndAtTheLastMomentOfARecording() {
        goTo(995);
        cursor.playOrStop();
        cursor.advance(1000);
        assertThat(cursor.isLive()).isTrue();

        source.open(Path.of("a.lanyard"));
        assertThat(at()).isEqualTo(1000);
        cursor.playOrStop();
        assertThat(at()).isZero();
        cursor.advance(1e6);
        assertThat(at()).isEqualTo(1000);
        assertThat(cursor.playing.get()).isFalse();
    }

    @Test
    void itGoesFromMarkToMark() {
        past.mark(Past.Mark.Kind.JOIN, 10, "ann");
        past.mark(Past.Mark.Kind.ERROR, 20, "Oops");
        readSpan();
        cursor.stepToMark(false);
        cursor.stepToMark(false);
        assertThat(at()).isEqualTo(10);
        cursor.stepToMark(true);
        assertThat(at()).isEqualTo(20);
    }

    @Test
    void itLeavesAMomentThatIsShedAndAJournalThatIsOver() {
        goTo(10);
        past.first = 50;
        readSpan();
        assertThat(at()).isEqualTo(50);
        past.journal++;
        readSpan();
        assertThat(cursor.isLive()).isTrue();
    }

    @Test
    void aRecordingWithAQuestionIsNotLookedAtUntilTheUserAgrees() {
        past.question = "Run a stranger's code?";
        source.open(Path.of("a.lanyard"));
        server.settle();
        cursor.step(Past.Step.EVENT, -1);
        cursor.playOrStop();
        server.settle();
        assertThat(source.question.get()).isEqualTo(past.question);
        assertThat(cursor.moment.get()).isEmpty();

        source.agree();
        assertThat(at()).isEqualTo(1000);
        assertThat(source.question.get()).isEmpty();
    }

    @Test
    void aGameWithoutAHistorySaysWhyAndIsTriedLessAndLessOften() {
        source.close();
        past.opened.clear();
        past.problem = new ProblemException("There is no journal.", "Turn it on.");
        for (int i = 0; i < 31; i++) {
            readSpan();
        }
        assertThat(source.absence.get()).contains("There is no journal.");
        assertThat(past.opened).hasSize(5);
    }

    @Test
    void eachHistoryThatWasOpenedIsClosed() {
        source.open(Path.of("a.lanyard"));
        source.open(Path.of("b.lanyard"));
        server.settle();
        cursor.goLive();
        server.settle();
        source.close();
        server.settle();
        assertThat(past.opened).map(Path::toString).containsExactly("data", "a.lanyard", "b.lanyard", "data");
        assertThat(past.closed).isEqualTo(4);
    }
}
