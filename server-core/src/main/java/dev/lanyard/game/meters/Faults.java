package dev.lanyard.game.meters;

import dev.lanyard.admin.DistinctError;
import dev.lanyard.engine.definition.OwnCode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The game's exceptions and its clients' mistakes. Repeats become a count, and are logged at most once a second. */
public final class Faults {
    private static final Logger LOG = LoggerFactory.getLogger(Faults.class);
    private static final int MAX_DISTINCT = 256;
    private static final int MAX_MESSAGE = 1000;
    private static final int MAX_STACK = 16_000;
    private static final long QUIET_MILLIS = 1000;

    private final Map<String, DistinctError> errors = new LinkedHashMap<>();
    private final Map<Integer, Long> unknownIds = new TreeMap<>();
    private final Map<String, Long> lastLogged = new HashMap<>();

    private volatile OwnCode code;

    Faults(OwnCode code) {
        this.code = code;
    }

    void use(OwnCode reloaded) {
        code = reloaded;
    }

    /** Something in the game threw. */
    public synchronized void threw(String where, Throwable failure) {
        String place = code.placeOf(failure);
        String key = where
                + place
                + failure.getClass()
                + Arrays.stream(failure.getStackTrace()).limit(3).toList();
        DistinctError before = errors.remove(key);
        long count = before == null ? 1 : before.count() + 1;
        String stack = before == null ? stackOf(failure) : before.stack();
        errors.put(
                key,
                new DistinctError(
                        where, place, cut(failure.toString(), MAX_MESSAGE), stack, count, System.currentTimeMillis()));
        if (errors.size() > MAX_DISTINCT) {
            String oldest = errors.keySet().iterator().next();
            errors.remove(oldest);
            lastLogged.remove(oldest);
        }
        if (isDue(key)) {
            LOG.error(
                    "{} threw {}{}",
                    where,
                    failure.toString(),
                    count == 1 ? "" : " (" + count + " times so far)",
                    failure);
        }
    }

    public synchronized void unknownId(int id, String player, String reason) {
        if (unknownIds.containsKey(id) || unknownIds.size() < MAX_DISTINCT) {
            if (unknownIds.merge(id, 1L, Long::sum) == 1) {
                LOG.atWarn().addKeyValue("player", player).log("A message from {} was refused. {}", player, reason);
            }
        }
    }

    public synchronized void malformed(int id, String player, String reason) {
        if (isDue("malformed " + id)) {
            LOG.atWarn()
                    .addKeyValue("player", player)
                    .log("{} sent a malformed message with id {}. {}", player, id, reason);
        }
    }

    private boolean isDue(String key) {
        long now = System.currentTimeMillis();
        if (now - lastLogged.getOrDefault(key, 0L) < QUIET_MILLIS) {
            return false;
        }
        lastLogged.put(key, now);
        return true;
    }

    private static String stackOf(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return cut(text.toString(), MAX_STACK);
    }

    private static String cut(String text, int length) {
        return text.length() > length ? text.substring(0, length) + "..." : text;
    }

    public synchronized List<DistinctError> errors() {
        return List.copyOf(errors.values());
    }

    public synchronized Map<Integer, Long> unknownIds() {
        return new TreeMap<>(unknownIds);
    }

    synchronized void clear() {
        errors.clear();
        unknownIds.clear();
        lastLogged.clear();
    }
}
