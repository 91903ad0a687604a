package dev.lanyard.storage.database;

import dev.lanyard.admin.Backup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Chooses the backups to remove, so that those which stay lie further apart the older they are. */
final class Thinning {
    static final int MAX_BACKUPS = 100;

    /** A longer time since the backup before makes one worth no more, so that the oldest do go in the end. */
    private static final long MAX_GAP = TimeUnit.DAYS.toMillis(7);

    /** Added to every age, so that the backups of a crash loop are not valued for being seconds old. */
    private static final long BASE_AGE = TimeUnit.HOURS.toMillis(1);

    private Thinning() {}

    /**
     * Returns those that must go for the rest to fit.
     *
     * @param older oldest first, without {@code newest}, which stays
     * @param routine whether one was made at a start, and not before a change
     */
    static List<Backup> surplus(List<Backup> older, Backup newest, long maxBytes, Predicate<Backup> routine) {
        List<Backup> kept = new ArrayList<>(older);
        List<Backup> surplus = new ArrayList<>();
        while (!kept.isEmpty()
                && (kept.size() >= MAX_BACKUPS
                        || newest.bytes()
                                        + kept.stream().mapToLong(Backup::bytes).sum()
                                > maxBytes)) {
            int least = IntStream.range(0, kept.size())
                    .boxed()
                    .min(Comparator.comparingDouble(i -> {
                        Backup backup = kept.get(i);
                        long gap = i > 0 && routine.test(backup)
                                ? Math.min(backup.time() - kept.get(i - 1).time(), MAX_GAP)
                                : MAX_GAP;
                        return (double) gap / (Math.abs(newest.time() - backup.time()) + BASE_AGE);
                    }))
                    .orElseThrow();
            surplus.add(kept.remove(least));
        }
        return surplus;
    }
}
