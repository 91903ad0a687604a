package dev.lanyard.panel.past;

import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.Widgets;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polyline;

/** A number through the whole history, with a line at the cursor. Pressing or dragging moves the cursor. */
final class ValuePlot extends Region {
    private static final double EDGE = 3;

    /** The room for the scale. */
    private static final double LEFT = 52;

    private final ChangesViewModel model;
    private final Polyline line = Widgets.styled(new Polyline(), "line");
    private final Line cursor = Widgets.styled(new Line(), "limit");
    private final Label highest = Widgets.label("", "muted", "small");
    private final Label lowest = Widgets.label("", "muted", "small");

    ValuePlot(ChangesViewModel model) {
        this.model = model;
        setId("value-plot");
        getStyleClass().addAll("plot", "first", "value-plot");
        getChildren().addAll(line, cursor, highest, lowest);
        getChildren().forEach(child -> child.setManaged(false));
        model.found.addListener((observed, before, now) -> requestLayout());
        model.cursor.source.span.addListener((observed, before, now) -> requestLayout());
        model.cursor.thumb.addListener((observed, before, now) -> placeCursor());
        setOnMousePressed(this::drag);
        setOnMouseDragged(this::drag);
    }

    @Override
    protected void layoutChildren() {
        List<ChangeLog.Point> plot = model.found.get().plot();
        if (plot.isEmpty()) {
            return;
        }
        DoubleSummaryStatistics range =
                plot.stream().mapToDouble(ChangeLog.Point::value).summaryStatistics();
        double spread = range.getMax() - range.getMin();
        List<Double> points = new ArrayList<>();
        for (ChangeLog.Point point : plot) {
            double x = x((double) point.epochMillis());
            if (!points.isEmpty()) {
                // A value holds until it is changed.
                points.addAll(List.of(x, points.get(points.size() - 1)));
            }
            double share = spread > 0 ? (range.getMax() - point.value()) / spread : 0.5;
            points.addAll(List.of(x, EDGE + share * (getHeight() - 2 * EDGE)));
        }
        List<Past.ValueChange> changes = model.found.get().changes();
        Past.ValueChange last = changes.get(changes.size() - 1);
        points.addAll(List.of(
                last.after() == null ? x((double) last.at().epochMillis()) : getWidth(),
                points.get(points.size() - 1)));
        line.getPoints().setAll(points);
        write(highest, range.getMax(), 0);
        write(lowest, range.getMin(), getHeight() - 16);
        placeCursor();
    }

    private static void write(Label label, double value, double y) {
        label.setText(Format.figure(value));
        label.resizeRelocate(0, y, LEFT - 4, 16);
    }

    private void placeCursor() {
        double x = x(model.cursor.thumb.get());
        cursor.setStartX(x);
        cursor.setEndX(x);
        cursor.setEndY(getHeight());
    }

    private double x(double epochMillis) {
        double share = model.cursor
                .source
                .span
                .get()
                .map(span -> (epochMillis - span.first().epochMillis()) / Math.max(1, length(span)))
                .orElse(0.0);
        return LEFT + Math.max(0, Math.min(1, share)) * (getWidth() - LEFT - 1);
    }

    private void drag(MouseEvent event) {
        double share = Math.max(0, Math.min(1, (event.getX() - LEFT) / (getWidth() - LEFT - 1)));
        model.cursor
                .source
                .span
                .get()
                .ifPresent(span -> model.cursor.dragTo(span.first().epochMillis() + share * length(span)));
    }

    private static long length(Past.Span span) {
        return span.last().epochMillis() - span.first().epochMillis();
    }
}
