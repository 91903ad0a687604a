package dev.lanyard.panel.map;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Fits a room into a rectangle on the screen, with one scale for both axes. */
final class Projection {
    private static final double MARGIN = 26;
    private static final double LEAST_SPAN = 4;
    private static final double LEAST_GRID_PIXELS = 28;
    private static final double REACH_PIXELS = 14;

    private final double scale;
    private final double originX;
    private final double originY;
    private final double down;

    Projection(Extent extent, boolean yDown, double width, double height) {
        scale = Math.min(
                Math.max(1, width - 2 * MARGIN) / Math.max(LEAST_SPAN, extent.maxX() - extent.minX()),
                Math.max(1, height - 2 * MARGIN) / Math.max(LEAST_SPAN, extent.maxY() - extent.minY()));
        down = yDown ? 1 : -1;
        originX = width / 2 - (extent.minX() + extent.maxX()) / 2 * scale;
        originY = height / 2 - (extent.minY() + extent.maxY()) / 2 * scale * down;
    }

    double x(double gameX) {
        return originX + gameX * scale;
    }

    double y(double gameY) {
        return originY + gameY * scale * down;
    }

    /** The distance between two lines of the grid, in the game's units: a round number. */
    double grid() {
        double least = LEAST_GRID_PIXELS / scale;
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    }

    double gridPixels() {
        return grid() * scale;
    }

    Optional<Placed> nearest(List<Placed> things, double pixelX, double pixelY) {
        ToDoubleFunction<Placed> distance = thing -> Math.hypot(x(thing.x()) - pixelX, y(thing.y()) - pixelY);
        return things.stream()
                .filter(thing -> distance.applyAsDouble(thing) <= REACH_PIXELS)
                .min(Comparator.comparingDouble(distance));
    }
}
