package dev.lanyard.panel.map;

import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The part of a room's plane that is drawn. */
record Extent(double minX, double minY, double maxX, double maxY) {
    static final Extent NOTHING = new Extent(
            Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY);

    Extent including(List<Placed> things) {
        DoubleSummaryStatistics x = things.stream().mapToDouble(Placed::x).summaryStatistics();
        DoubleSummaryStatistics y = things.stream().mapToDouble(Placed::y).summaryStatistics();
        return new Extent(
                Math.min(minX, x.getMin()),
                Math.min(minY, y.getMin()),
                Math.max(maxX, x.getMax()),
                Math.max(maxY, y.getMax()));
    }
}
