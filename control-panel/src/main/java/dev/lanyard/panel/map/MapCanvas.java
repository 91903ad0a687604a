package dev.lanyard.panel.map;

import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** Paints a map's picture. A canvas, since a node for each of a thousand things would hold the window up. */
final class MapCanvas extends Region {
    static final int COLOURS = 5;

    private static final double RADIUS = 4.5;
    private static final int MAX_LABELS = 80;
    private static final int MAX_TRAILS = 200;
    private static final int LABEL_CHARACTERS = 16;
    private static final double CHARACTER_WIDTH = 6.4;
    private static final double LABEL_HEIGHT = 12;

    private final MapViewModel model;
    private final Canvas canvas = new Canvas();
    private final Rectangle grid = ink("grid");
    private final Rectangle text = ink("words");
    private final List<Rectangle> colours =
            IntStream.range(0, COLOURS).mapToObj(i -> ink("group-" + i)).toList();

    MapCanvas(MapViewModel model) {
        this.model = model;
        getStyleClass().add("map");
        canvas.setManaged(false);
        getChildren().add(canvas);
        model.picture.addListener((observed, before, now) -> requestLayout());
        model.selected.addListener((observed, before, now) -> requestLayout());
        setOnMousePressed(event -> projection()
                .nearest(model.picture.get().things(), event.getX(), event.getY())
                .ifPresent(model::choose));
    }

    /** A canvas cannot be styled, so an unseen shape gets each colour from the theme. */
    private Rectangle ink(String styleClass) {
        Rectangle ink = Widgets.styled(new Rectangle(), "ink", styleClass);
        ink.setManaged(false);
        ink.fillProperty().addListener((observed, before, now) -> requestLayout());
        getChildren().add(ink);
        return ink;
    }

    private Projection projection() {
        return new Projection(model.picture.get().extent(), model.picture.get().yDown(), getWidth(), getHeight());
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.clearRect(0, 0, getWidth(), getHeight());
        MapViewModel.Picture picture = model.picture.get();
        if (picture.things().isEmpty()) {
            return;
        }
        Projection to = projection();
        pen.setFont(Font.font(11));
        paintGrid(pen, to);
        pen.setLineWidth(1.5);
        picture.things().stream().limit(MAX_TRAILS).forEach(thing -> paintTrail(pen, to, thing));
        pen.setGlobalAlpha(1);
        // Of two in one place, the first gets the label, so it has to be on top.
        for (int i = picture.things().size() - 1; i >= 0; i--) {
            Placed thing = picture.things().get(i);
            pen.setFill(colour(thing));
            pen.fillOval(to.x(thing.x()) - RADIUS, to.y(thing.y()) - RADIUS, 2 * RADIUS, 2 * RADIUS);
        }
        Optional<Placed> selected = model.selected.getValue();
        pen.setStroke(text.getFill());
        selected.ifPresent(thing ->
                pen.strokeOval(to.x(thing.x()) - 2 * RADIUS, to.y(thing.y()) - 2 * RADIUS, 4 * RADIUS, 4 * RADIUS));
        paintLabels(
                pen,
                to,
                Stream.concat(selected.stream(), picture.things().stream()).toList());
    }

    private void paintGrid(GraphicsContext pen, Projection to) {
        double step = to.gridPixels();
        if (!(step >= 1) || !Double.isFinite(to.x(0) + to.y(0))) {
            return;
        }
        pen.setFill(grid.getFill());
        for (double x = to.x(0) % step; x < getWidth(); x += step) {
            pen.fillRect(Math.floor(x), 0, 1, getHeight());
        }
        for (double y = to.y(0) % step; y < getHeight(); y += step) {
            pen.fillRect(0, Math.floor(y), getWidth(), 1);
        }
        pen.setFill(text.getFill());
        pen.setTextAlign(TextAlignment.LEFT);
        pen.setGlobalAlpha(0.7);
        pen.fillText("grid " + Format.figure(to.grid()), 6, getHeight() - 6);
    }

    private void paintTrail(GraphicsContext pen, Projection to, Placed thing) {
        List<Placed> trail = model.picture.get().trails().getOrDefault(thing.identity(), List.of());
        pen.setStroke(colour(thing));
        for (int i = 1; i < trail.size(); i++) {
            pen.setGlobalAlpha(0.1 + 0.5 * i / trail.size());
            Placed from = trail.get(i - 1);
            pen.strokeLine(
                    to.x(from.x()),
                    to.y(from.y()),
                    to.x(trail.get(i).x()),
                    to.y(trail.get(i).y()));
        }
    }

    /** Leaves out a label that would cover an earlier one. */
    private void paintLabels(GraphicsContext pen, Projection to, List<Placed> things) {
        pen.setFill(text.getFill());
        pen.setTextAlign(TextAlignment.CENTER);
        List<Rectangle2D> taken = new ArrayList<>();
        for (int i = 0; i < things.size() && taken.size() < MAX_LABELS; i++) {
            Placed thing = things.get(i);
            String label = Format.clip(thing.label(), LABEL_CHARACTERS);
            double width = label.length() * CHARACTER_WIDTH;
            double x = Math.max(width / 2, Math.min(getWidth() - width / 2, to.x(thing.x())));
            double y = to.y(thing.y()) - 2 * RADIUS - 2;
            Rectangle2D box = new Rectangle2D(x - width / 2, y - LABEL_HEIGHT, width, LABEL_HEIGHT);
            if (taken.stream().noneMatch(box::intersects)) {
                taken.add(box);
                pen.fillText(label, x, y);
            }
        }
    }

    private Paint colour(Placed thing) {
        return colours.get(model.picture.get().groups().indexOf(thing.group()) % COLOURS)
                .getFill();
    }
}
