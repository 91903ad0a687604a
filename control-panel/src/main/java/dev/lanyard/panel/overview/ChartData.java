package dev.lanyard.panel.overview;

import dev.lanyard.panel.model.Series;
import java.util.List;

/**
 * What one chart shows.
 *
 * @param lines one or two
 * @param limit a level that the lines should stay under; 0 if there is none
 */
record ChartData(List<Series> lines, double limit) {
    /** The value at the chart's upper edge: a round number, so that the scale seldom jumps. */
    double top(double unit) {
        double peak =
                Math.max(limit, lines.stream().mapToDouble(Series::peak).max().orElse(0));
        for (double scale = 1; ; scale *= unit) {
            for (int step : new int[] {1, 2, 5, 10, 20, 50, 100, 200, 500}) {
                if (step * scale > peak) {
                    return step * scale;
                }
            }
        }
    }
}
