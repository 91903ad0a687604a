package dev.lanyard.engine.state;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A stored value that today's classes would lose or alter.
 *
 * @param remedy the line to write; values with the same remedy are counted as one loss
 * @param count how many values it stands for, of which {@code path} is the first
 * @param damage whether the value did not fit the class that it was stored for either
 */
public record Loss(String path, String problem, String remedy, int count, boolean saved, boolean damage) {
    private static final int SHOWN = 4;

    /** Those with one remedy as one. */
    public static List<Loss> merge(Stream<Loss> losses) {
        Map<String, Loss> merged = new LinkedHashMap<>();
        losses.forEach(loss -> loss.addTo(merged));
        return List.copyOf(merged.values());
    }

    void addTo(Map<String, Loss> merged) {
        merged.merge(
                saved + remedy,
                this,
                (first, next) -> new Loss(
                        first.path, first.problem, remedy, first.count + next.count, saved, first.damage && damage));
    }

    /** The line that gives up these names, and where it goes. */
    public static String dropped(Set<String> names, Class<?> on) {
        String list = names.stream().map(each -> "\"" + each + "\"").collect(Collectors.joining(", "));
        return "@Dropped(" + (names.size() == 1 ? list : "{" + list + "}") + ") on " + on.getSimpleName();
    }

    public static String describe(List<Loss> losses) {
        return losses.stream().limit(SHOWN).map(Loss::toString).collect(Collectors.joining(" "))
                + (losses.size() > SHOWN ? " There are " + (losses.size() - SHOWN) + " more such changes." : "");
    }

    @Override
    public String toString() {
        return path + (count > 1 ? " and " + (count - 1) + " more" : "") + ": " + problem.replaceFirst("\\.$", "")
                + ". " + remedy;
    }
}
