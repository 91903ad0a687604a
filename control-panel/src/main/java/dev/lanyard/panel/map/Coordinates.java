package dev.lanyard.panel.map;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position as a game wrote it. One of {@code y} and {@code z} may be missing, and is then NaN. */
record Coordinates(double x, double y, double z) {
    private static final String POSITION =
            "pos|position|loc|location|at|place|spot|coords?|coordinates|tile|cell|center|centre";
    private static final Pattern AXIS = Pattern.compile("(?:" + POSITION + ")?_?([xyz])|([xyz])_?(?:" + POSITION + ")");
    private static final Pattern HOLDER = Pattern.compile(POSITION + "|transform|body");

    /** The object's own, such as {@code x} or {@code posX}, or else those of a field such as {@code position}. */
    static Optional<Coordinates> of(JsonNode object) {
        double[] axes = {Double.NaN, Double.NaN, Double.NaN};
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (field.getValue().isNumber()) {
                Matcher axis = AXIS.matcher(field.getKey().toLowerCase(Locale.ROOT));
                if (axis.matches()) {
                    axes[
                            Objects.requireNonNullElse(axis.group(1), axis.group(2))
                                            .charAt(0)
                                    - 'x'] = field.getValue().asDouble();
                }
            }
        }
        return whole(axes[0], axes[1], axes[2])
                .or(() -> object.propertyStream()
                        .filter(field -> field.getValue().isContainerNode() && holdsPosition(field.getKey()))
                        .flatMap(field -> nested(field.getValue()).stream())
                        .findFirst());
    }

    static boolean holdsPosition(String field) {
        return HOLDER.matcher(field.toLowerCase(Locale.ROOT)).matches();
    }

    private static Optional<Coordinates> nested(JsonNode position) {
        if (position.isObject()) {
            return of(position);
        }
        return position.size() <= 3 && position.valueStream().allMatch(JsonNode::isNumber)
                ? whole(axis(position, 0), axis(position, 1), axis(position, 2))
                : Optional.empty();
    }

    private static double axis(JsonNode array, int index) {
        return array.path(index).asDouble(Double.NaN);
    }

    private static Optional<Coordinates> whole(double x, double y, double z) {
        return Double.isFinite(x) && (Double.isFinite(y) || Double.isFinite(z))
                ? Optional.of(new Coordinates(x, y, z))
                : Optional.empty();
    }
}
