package dev.lanyard.panel.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A figure over the last minute.
 *
 * @param values one for each half second, the newest last; fewer until a minute has passed
 */
public record Series(List<Double> values) {
    private static final long STEP_MILLIS = 500;

    /** How many values fill a chart. */
    public static final int LENGTH = (int) (ServerModel.HISTORY_MILLIS / STEP_MILLIS);

    /** Spaces the readings evenly, as they come sooner after a command and later from a busy server. */
    public static Series of(List<Reading> history, ToDoubleFunction<Reading> figure) {
        List<Double> values = new ArrayList<>();
        for (int i = history.size() - 1; i >= 0; i--) {
            Reading reading = history.get(i);
            long age =
                    history.get(history.size() - 1).now().time() - reading.now().time();
            long reach = Math.min(LENGTH, Math.round((double) age / STEP_MILLIS) + 1);
            double value = figure.applyAsDouble(reading);
            while (values.size() < reach) {
                values.add(value);
            }
        }
        Collections.reverse(values);
        return new Series(values);
    }

    public double latest() {
        return values.isEmpty() ? 0 : values.get(values.size() - 1);
    }

    public double peak() {
        return values.stream().mapToDouble(Double::doubleValue).max().orElse(0);
    }
}
