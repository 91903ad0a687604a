package dev.lanyard.admin;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a bad network as a person types it, after {@code ctl lag NAME} or in the panel. */
public final class LagWords {
    private static final String NUMBER = "[0-9]{1,9}";
    private static final String SECONDS = "[0-9]{1,6}(\\.[0-9]{1,3})?";

    private LagWords() {}

    /**
     * The command for a player, or for everyone if there is no name.
     *
     * @throws ProblemException if the words are not understood
     */
    public static Command parse(@Nullable String name, List<String> words) {
        String first = words.isEmpty() ? "" : words.get(0);
        if (first.equals("stall") || first.equals("cut")) {
            return outage(name, first.equals("cut"), words);
        }
        Conditions conditions = start(first).orElseThrow(() -> notUnderstood(first));
        for (String word : words.subList(1, words.size())) {
            conditions = adjust(conditions, word);
        }
        return new Command.Lag(name, conditions);
    }

    private static Optional<Conditions> start(String word) {
        if (word.matches(NUMBER)) {
            return Optional.of(new Conditions(Integer.parseInt(word), 0, 0, 0));
        }
        if (word.equals("off")) {
            return Optional.of(Conditions.NONE);
        }
        return Stream.of(Conditions.Preset.values())
                .filter(preset -> preset.word.equals(word))
                .map(preset -> preset.conditions)
                .findFirst();
    }

    private static Conditions adjust(Conditions old, String word) {
        if (!word.matches("(jitter|kbps|loss)=" + NUMBER)) {
            throw notUnderstood(word);
        }
        int value = Integer.parseInt(word.substring(word.indexOf('=') + 1));
        return new Conditions(
                old.delayMillis(),
                word.startsWith("jitter") ? value : old.jitterMillis(),
                word.startsWith("kbps") ? value : old.kbps(),
                word.startsWith("loss") ? value : old.lossPercent());
    }

    private static Command outage(@Nullable String name, boolean cut, List<String> words) {
        if (cut && words.size() == 1) {
            return new Command.Outage(name, true, 0);
        }
        if (words.size() != 2 || !words.get(1).matches(SECONDS)) {
            throw notUnderstood(String.join(" ", words));
        }
        return new Command.Outage(name, cut, (int) Math.round(Double.parseDouble(words.get(1)) * 1000));
    }

    private static ProblemException notUnderstood(String words) {
        String presets =
                Stream.of(Conditions.Preset.values()).map(preset -> preset.word).collect(Collectors.joining(", "));
        return new ProblemException(
                "\"" + words + "\" does not describe a network.",
                "Give a delay in milliseconds or a preset (" + presets + "), then any of jitter=MS, kbps=N and"
                        + " loss=PERCENT; or stall SECONDS, cut [SECONDS] or off.");
    }
}
