package dev.lanyard.panel.past;

import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.NewestWork;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The moment that is looked at, and every way of moving it. */
public final class CursorViewModel {
    /** Playing jumps over a stretch in which nothing happens for longer than this, such as a pause. */
    private static final long LONGEST_WAIT_MILLIS = 1500;

    private static final double TOP_SPEED = 1000;

    /** Empty while the game is watched live. */
    public final ObjectProperty<Optional<Past.Moment>> moment = new SimpleObjectProperty<>(Optional.empty());

    final SourceViewModel source;
    final BooleanProperty playing = new SimpleBooleanProperty();

    /** As typed, such as {@code 0.25×}. A negative one plays backwards. */
    final StringProperty speed = new SimpleStringProperty("1×");

    /** The time of day at which the slider's thumb is. While the cursor moves, it is ahead of the moment. */
    final DoubleProperty thumb = new SimpleDoubleProperty();

    /** The moment, or while live the newest that is known. */
    final ObservableValue<Optional<Past.Moment>> looked;

    final ObservableValue<String> clock;

    private final Desktop desktop;
    private final NewestWork moving;

    /** What was asked for while an earlier move was under way. */
    private @Nullable Move waiting;

    private Consumer<Past.Moment> arrived = moment -> {};
    private boolean underWay;

    /** Finds a moment from the one before. It blocks. */
    private interface Move {
        Past.Moment from(Past past, Past.Moment start);
    }

    public CursorViewModel(SourceViewModel source, Desktop desktop) {
        this.source = source;
        this.desktop = desktop;
        moving = source.newWork();
        looked = Bindings.createObjectBinding(
                () -> source.span.get().map(span -> moment.get().orElse(span.last())), moment, source.span);
        clock = Bindings.createStringBinding(
                () -> moment.get()
                        .map(CursorViewModel::describe)
                        .or(() -> source.span.get().map(CursorViewModel::length))
                        .orElse(""),
                moment,
                source.span);
        source.edition.addListener((observed, before, now) -> leave());
        source.span.addListener((observed, before, now) -> now.ifPresent(this::keepWithin));
    }

    static String describe(Past.Moment moment) {
        return Format.gameTime(moment.gameMillis()) + " · " + Format.time(moment.epochMillis());
    }

    private static String length(Past.Span span) {
        return Format.duration(span.last().epochMillis() - span.first().epochMillis()) + " of history";
    }

    public boolean isLive() {
        return moment.get().isEmpty() && source.recording.get().isEmpty();
    }

    public void goLive() {
        source.openGame();
        leave();
    }

    void goTo(Past.Moment target) {
        halt();
        thumb.set((double) target.epochMillis());
        moment.set(Optional.of(target));
    }

    void goToStart() {
        source.span.get().ifPresent(span -> goTo(span.first()));
    }

    /** The running game's end is the present. */
    void goToEnd() {
        if (source.recording.get().isEmpty()) {
            leave();
        } else {
            source.span.get().ifPresent(span -> goTo(span.last()));
        }
    }

    void dragTo(double epochMillis) {
        playing.set(false);
        thumb.set(epochMillis);
        move((past, start) -> past.atTimeOfDay((long) epochMillis), moment -> {});
    }

    /** Presses that come faster than they are answered all count. */
    void step(Past.Step step, int count) {
        playing.set(false);
        Move earlier = waiting == null ? (past, start) -> start : waiting;
        move(
                (past, start) -> past.step(earlier.from(past, start).position(), step, count),
                moment -> thumb.set((double) moment.epochMillis()));
    }

    void stepToMark(boolean forwards) {
        looked.getValue().ifPresent(now -> {
            Stream<Past.Moment> marks =
                    source.span.get().orElseThrow().marks().stream().map(Past.Mark::at);
            (forwards
                            ? marks.filter(at -> at.position() > now.position()).findFirst()
                            : marks.filter(at -> at.position() < now.position()).reduce((older, newer) -> newer))
                    .ifPresent(this::goTo);
        });
    }

    public void stop() {
        playing.set(false);
    }

    void playOrStop() {
        if (playing.get()) {
            playing.set(false);
            return;
        }
        source.span.get().ifPresent(span -> {
            Past.Moment now = moment.get().orElse(span.last());
            if (rate() >= 0 && now.position() >= span.last().position()) {
                goTo(span.first());
            } else if (rate() < 0 && now.position() <= span.first().position()) {
                goTo(span.last());
            } else {
                goTo(now);
            }
            playing.set(true);
        });
    }

    /** Plays on by so much real time. */
    void advance(double millis) {
        if (!playing.get() || source.span.get().isEmpty()) {
            return;
        }
        Past.Span span = source.span.get().get();
        double rate = rate();
        double time = thumb.get() + millis * rate;
        if (rate > 0 && time >= span.last().epochMillis()) {
            goToEnd();
        } else if (rate < 0 && time <= span.first().epochMillis()) {
            goToStart();
        } else {
            thumb.set(time);
            move((past, start) -> playedTo(past, start, (long) time, rate), moment -> {
                if (Math.signum(rate) * (moment.epochMillis() - thumb.get()) > LONGEST_WAIT_MILLIS) {
                    thumb.set((double) moment.epochMillis());
                }
            });
        }
    }

    private static Past.Moment playedTo(Past past, Past.Moment start, long time, double rate) {
        Past.Moment found = past.atTimeOfDay(time);
        if (rate > 0 && found.position() <= start.position()) {
            Past.Moment next = past.step(start.position(), Past.Step.EVENT, 1);
            return next.epochMillis() - time > LONGEST_WAIT_MILLIS ? next : start;
        }
        return found;
    }

    /** 0 while what is typed is not a number. */
    double rate() {
        String number = speed.get().replaceAll("[x×\\s]", "").replace(',', '.').replace('−', '-');
        return number.matches("-?(\\d+\\.?\\d*|\\.\\d+)")
                ? Math.max(-TOP_SPEED, Math.min(TOP_SPEED, Double.parseDouble(number)))
                : 0;
    }

    private void move(Move move, Consumer<Past.Moment> arrived) {
        if (looked.getValue().isEmpty()) {
            return;
        }
        waiting = move;
        this.arrived = arrived;
        moveOn();
    }

    private void moveOn() {
        Move move = waiting;
        if (move == null || underWay) {
            return;
        }
        waiting = null;
        underWay = true;
        Consumer<Past.Moment> then = arrived;
        Past.Moment start = looked.getValue().orElseThrow();
        moving.run(
                source.task(past -> move.from(past, start)),
                found -> {
                    underWay = false;
                    then.accept(found);
                    moment.set(Optional.of(found));
                    moveOn();
                },
                cause -> {
                    halt();
                    desktop.warn("Could not go there", cause);
                });
    }

    private void halt() {
        playing.set(false);
        waiting = null;
        underWay = false;
        moving.cancel();
    }

    private void leave() {
        halt();
        moment.set(Optional.empty());
        source.span.get().ifPresent(this::keepWithin);
    }

    private void keepWithin(Past.Span span) {
        Optional<Past.Moment> now = moment.get();
        if (now.isEmpty() && source.recording.get().isPresent()) {
            goTo(span.last());
        } else if (now.isEmpty()) {
            thumb.set((double) span.last().epochMillis());
        } else if (now.get().position() < span.first().position()) {
            // The journal has shed that moment.
            goTo(span.first());
        }
    }
}
