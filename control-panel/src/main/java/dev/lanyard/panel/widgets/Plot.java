package dev.lanyard.panel.widgets;

import dev.lanyard.panel.model.Series;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.layout.Region;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;

/** The line and the shaded area of one series. It does nothing while neither the series nor its size changes. */
public final class Plot extends Region {
    private final Polygon area = Widgets.styled(new Polygon(), "area");
    private final Polyline line = Widgets.styled(new Polyline(), "line");
    private Series series = new Series(List.of());
    private double top = 1;

    public Plot() {
        getStyleClass().add("plot");
        area.setManaged(false);
        line.setManaged(false);
        getChildren().addAll(area, line);
    }

    /** Shows a series, scaled so that {@code top} is at the upper edge. */
    public void show(Series series, double top) {
        if (!series.equals(this.series) || top != this.top) {
            this.series = series;
            this.top = top;
            setNeedsLayout(true);
            layoutChildren();
        }
    }

    @Override
    protected void layoutChildren() {
        List<Double> values = series.values();
        List<Double> points = new ArrayList<>();
        double step = getWidth() / (Series.LENGTH - 1);
        double floor = getHeight() - 1;
        for (int i = 0; i < values.size(); i++) {
            boolean flat = i > 0
                    && i < values.size() - 1
                    && values.get(i).equals(values.get(i - 1))
                    && values.get(i).equals(values.get(i + 1));
            if (!flat) {
                // A line that starts at zero is drawn from the edge, so that an idle server's charts need no painting.
                points.add(i == 0 && values.get(0) == 0 ? 0 : getWidth() - (values.size() - 1 - i) * step);
                points.add(floor - values.get(i) / top * (floor - 1));
            }
        }
        if (points.isEmpty() || points.equals(line.getPoints())) {
            return;
        }
        line.getPoints().setAll(points);
        points.addAll(List.of(getWidth(), floor, points.get(0), floor));
        area.getPoints().setAll(points);
    }
}
