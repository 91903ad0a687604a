package dev.lanyard.admin;

import java.util.List;
import java.util.stream.Stream;

/**
 * How bad a simulated network is. A 0 leaves that part alone.
 *
 * @param delayMillis added to the round trip, half each way
 * @param jitterMillis the most that is added on top of that, at random
 * @param kbps the cap each way, in kilobits a second
 * @param lossPercent how often data is late by a retransmission, which is what packet loss does to TCP
 */
public record Conditions(int delayMillis, int jitterMillis, int kbps, int lossPercent) {
    public static final Conditions NONE = new Conditions(0, 0, 0, 0);

    private static final int MAX_MILLIS = 10_000;
    private static final int MIN_KBPS = 8;
    private static final int MAX_KBPS = 1_000_000;
    private static final int MAX_LOSS = 50;

    /** Conditions with a name. */
    public enum Preset {
        POOR_WIFI("poor-wifi", "Poor Wi-Fi", new Conditions(40, 120, 2000, 2)),
        MOBILE("mobile", "Mobile data", new Conditions(70, 40, 8000, 0)),
        WEAK_SIGNAL("weak-signal", "Weak mobile signal", new Conditions(300, 150, 400, 3)),
        OVERSEAS("overseas", "Another continent", new Conditions(180, 10, 0, 0));

        public final String word;
        public final String title;

        @SuppressWarnings("ImmutableEnumChecker") // It holds only numbers.
        public final Conditions conditions;

        Preset(String word, String title, Conditions conditions) {
            this.word = word;
            this.title = title;
            this.conditions = conditions;
        }
    }

    public Conditions {
        check("The delay", delayMillis, 0, MAX_MILLIS, " ms");
        check("The jitter", jitterMillis, 0, MAX_MILLIS, " ms");
        check("The loss", lossPercent, 0, MAX_LOSS, "%");
        if (kbps != 0) {
            check("The bandwidth cap", kbps, MIN_KBPS, MAX_KBPS, " kbit/s");
        }
    }

    private static void check(String what, int value, int least, int most, String unit) {
        if (value < least || value > most) {
            throw new ProblemException(
                    what + " cannot be " + value + unit + ".", "Choose from " + least + " to " + most + unit + ".");
        }
    }

    public boolean none() {
        return equals(NONE);
    }

    /** The parts that are set, such as "+200 ms" and "2% loss". */
    public List<String> parts() {
        return Stream.of(
                        delayMillis == 0 ? "" : "+" + delayMillis + " ms",
                        jitterMillis == 0 ? "" : jitterMillis + " ms jitter",
                        kbps == 0 ? "" : kbps + " kbit/s",
                        lossPercent == 0 ? "" : lossPercent + "% loss")
                .filter(part -> !part.isEmpty())
                .toList();
    }

    public String describe() {
        return String.join(", ", parts());
    }
}
