package dev.lanyard.panel.past;

import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.Widgets;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.shape.SVGPath;

/** A history's marks, along the slider. Pointing at one says what it is, and a click goes there. */
final class MarkStrip extends Region {
    /** Half the slider's thumb, by which its ends are inside its edges. */
    private static final double INSET = 7;

    private static final double REACH_PIXELS = 5;

    private final CursorViewModel cursor;
    private final Map<Past.Mark.Kind, SVGPath> shapes = new EnumMap<>(Past.Mark.Kind.class);

    MarkStrip(CursorViewModel cursor) {
        this.cursor = cursor;
        getStyleClass().add("marks");
        for (Past.Mark.Kind kind : Past.Mark.Kind.values()) {
            SVGPath shape = Widgets.styled(new SVGPath(), "mark-" + Format.word(kind));
            shape.setManaged(false);
            shapes.put(kind, shape);
            // A join must not cover an error.
            getChildren().add(kind == Past.Mark.Kind.JOIN ? 0 : getChildren().size(), shape);
        }
        cursor.source.span.addListener((observed, before, now) -> requestLayout());
        Tooltip tip = new Tooltip();
        tip.setShowDelay(javafx.util.Duration.millis(100));
        Tooltip.install(this, tip);
        setOnMouseMoved(event -> tip.setText(near(event.getX())
                .map(mark -> Format.title(mark.kind()) + " at " + CursorViewModel.describe(mark.at()) + "\n"
                        + Format.clip(mark.text(), 120))
                .orElse("Errors, reports, reloads, joins, crashes and rewinds are marked here.")));
        setOnMousePressed(event -> near(event.getX()).map(Past.Mark::at).ifPresent(cursor::goTo));
    }

    @Override
    protected void layoutChildren() {
        shapes.forEach((kind, shape) -> shape.setContent(marks().filter(mark -> mark.kind() == kind)
                .map(mark -> Math.round(x(mark)))
                .distinct()
                .map(x -> "M" + x + " 10" + outline(kind))
                .collect(Collectors.joining())));
    }

    /** Each kind has a shape of its own, for those who cannot tell the colours apart. It starts at its foot. */
    private static String outline(Past.Mark.Kind kind) {
        return switch (kind) {
            case ERROR -> "l-4 -8h8z";
            case REPORT -> "h-1v-10l9 3l-7 3v4z";
            case RELOAD -> "l-4 -4l4 -4l4 4z";
            case JOIN -> "h-1v-5h2v5z";
            case CRASH -> "h-4v-8h8v8z";
            case REWIND -> "m4 0l-8 -4l8 -4z";
        };
    }

    private Optional<Past.Mark> near(double x) {
        return marks().filter(mark -> Math.abs(x(mark) - x) <= REACH_PIXELS)
                .min(Comparator.comparing((Past.Mark mark) -> mark.kind() == Past.Mark.Kind.JOIN)
                        .thenComparingDouble(mark -> Math.abs(x(mark) - x)));
    }

    private Stream<Past.Mark> marks() {
        return cursor.source.span.get().stream().flatMap(span -> span.marks().stream());
    }

    private double x(Past.Mark mark) {
        Past.Span span = cursor.source.span.get().orElseThrow();
        double length =
                (double) Math.max(1, span.last().epochMillis() - span.first().epochMillis());
        double share = (mark.at().epochMillis() - span.first().epochMillis()) / length;
        return INSET + Math.max(0, Math.min(1, share)) * (getWidth() - 2 * INSET);
    }
}
