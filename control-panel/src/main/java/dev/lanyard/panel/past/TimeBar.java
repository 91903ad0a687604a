package dev.lanyard.panel.past;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;
import static dev.lanyard.panel.widgets.Widgets.wrapped;

import dev.lanyard.admin.Past;
import dev.lanyard.panel.widgets.Banner;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The slider and its buttons, or else why there is no past to look at. */
public final class TimeBar extends VBox {
    private static final double FRAME_MILLIS = 50;

    private final CursorViewModel cursor;
    private final Map<KeyCombination, Runnable> keys = new LinkedHashMap<>();
    private boolean following;
    private long lastFrame;

    public TimeBar(CursorViewModel cursor) {
        this.cursor = cursor;
        setId("time");
        setMinHeight(USE_PREF_SIZE);
        SourceViewModel source = cursor.source;
        ObservableValue<Boolean> open = source.span.map(Optional::isPresent);
        Label clock = rigid(label(cursor.clock, "clock"));
        clock.setId("clock");
        HBox controls = styled(
                row(
                        step("back-tick", "A tick back", "Alt+Shift+Left", Feather.CHEVRONS_LEFT, Past.Step.TICK, -1),
                        step("back-event", "An event back", "Alt+Left", Feather.CHEVRON_LEFT, Past.Step.EVENT, -1),
                        play(),
                        step("next-event", "The next event", "Alt+Right", Feather.CHEVRON_RIGHT, Past.Step.EVENT, 1),
                        step(
                                "next-tick",
                                "The next tick",
                                "Alt+Shift+Right",
                                Feather.CHEVRONS_RIGHT,
                                Past.Step.TICK,
                                1),
                        speed()),
                "transport");
        HBox bar =
                growing(row(controls, growing(styled(new VBox(new MarkStrip(cursor), slider()), "scrubber")), clock));
        Banner question = growing(new Banner(
                "warning",
                Feather.ALERT_TRIANGLE,
                source.question,
                button("Run its code", Feather.PLAY, source::agree)));
        ObservableValue<Boolean> absent = open.flatMap(is -> source.question.map(asked -> !is && asked.isEmpty()));
        Label absence = growing(wrapped(label(source.absence, "muted")));
        absence.setMaxWidth(Double.MAX_VALUE);
        getChildren().add(styled(row(shownIf(open, bar), question, shownIf(absent, absence), live()), "time-bar"));
        key("Alt+Up", () -> cursor.stepToMark(false));
        key("Alt+Down", () -> cursor.stepToMark(true));
        key("Alt+Home", cursor::goToStart);
    }

    /** Runs the bar's shortcuts, for a page to call. They leave a text box its own keys. */
    public void handle(KeyEvent event) {
        boolean typing = event.getTarget() instanceof TextInputControl || event.getTarget() instanceof ComboBox;
        keys.forEach((key, action) -> {
            if (!typing && key.match(event)) {
                event.consume();
                action.run();
            }
        });
    }

    private String key(String combination, Runnable action) {
        KeyCombination key = KeyCombination.valueOf(combination);
        keys.put(key, action);
        return " (" + key.getDisplayText() + ")";
    }

    private Button step(String id, String hint, String combination, Ikon icon, Past.Step step, int count) {
        Runnable action = () -> cursor.step(step, count);
        Button button = iconButton(hint + key(combination, action), icon, action);
        button.setId(id);
        return button;
    }

    private Button play() {
        Button play = iconButton("Play or stop" + key("K", cursor::playOrStop), Feather.PLAY, cursor::playOrStop);
        play.setId("play");
        Timeline frames = new Timeline(new KeyFrame(Duration.millis(FRAME_MILLIS), event -> {
            long before = lastFrame;
            lastFrame = System.nanoTime();
            cursor.advance((lastFrame - before) / 1e6);
        }));
        frames.setCycleCount(Animation.INDEFINITE);
        cursor.playing.addListener((observed, before, playing) -> {
            ((FontIcon) play.getGraphic()).setIconCode(playing ? Feather.PAUSE : Feather.PLAY);
            lastFrame = System.nanoTime();
            if (playing) {
                frames.play();
            } else {
                frames.stop();
            }
        });
        return play;
    }

    private Node speed() {
        ComboBox<String> speed = rigid(styled(new ComboBox<>(), "speed"));
        speed.getItems().addAll("-4×", "-1×", "0.1×", "0.25×", "1×", "4×", "16×");
        speed.setEditable(true);
        speed.setValue(cursor.speed.get());
        speed.getEditor().setText(cursor.speed.get());
        cursor.speed.bind(speed.getEditor().textProperty());
        speed.setTooltip(new Tooltip("The speed of playing. Type any; a negative one plays backwards."));
        speed.setAccessibleText("Speed");
        return speed;
    }

    private Button live() {
        Button live = button("Live", Feather.RADIO, cursor::goLive);
        live.setId("live");
        live.setTooltip(new Tooltip("Back to the running game" + key("Alt+End", cursor::goLive)));
        styledIf(
                cursor.moment.flatMap(moment -> cursor.source.recording.map(file -> cursor.isLive())), "is-live", live);
        return live;
    }

    private Slider slider() {
        Slider slider = new Slider(0, 1, 1);
        slider.setId("slider");
        slider.setAccessibleText("Time");
        Runnable follow = () -> cursor.source.span.get().ifPresent(span -> {
            following = true;
            double length = (double) (span.last().epochMillis() - span.first().epochMillis());
            if (!slider.isValueChanging()) {
                slider.setValue(
                        length <= 0 ? 1 : (cursor.thumb.get() - span.first().epochMillis()) / length);
            }
            following = false;
        });
        cursor.thumb.addListener((observed, before, now) -> follow.run());
        cursor.source.span.addListener((observed, before, now) -> follow.run());
        follow.run();
        slider.valueProperty()
                .addListener((observed, before, share) -> cursor.source
                        .span
                        .get()
                        .filter(span -> !following)
                        .ifPresent(span -> cursor.dragTo(span.first().epochMillis()
                                + share.doubleValue()
                                        * (span.last().epochMillis()
                                                - span.first().epochMillis()))));
        slider.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            Past.Step step = event.isShiftDown() ? Past.Step.TICK : Past.Step.EVENT;
            switch (event.getCode()) {
                case LEFT -> cursor.step(step, -1);
                case RIGHT -> cursor.step(step, 1);
                case SPACE -> cursor.playOrStop();
                default -> {
                    return;
                }
            }
            event.consume();
        });
        return slider;
    }
}
