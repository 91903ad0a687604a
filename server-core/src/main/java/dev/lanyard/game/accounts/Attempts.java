package dev.lanyard.game.accounts;

import dev.lanyard.wire.Names;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Slows down guessing. After a few wrong passwords for one name from one address, or many from one address, each
 * further one doubles the wait. A name alone is never locked, or anyone could lock its owner out.
 */
final class Attempts {
    private static final int FREE_PER_NAME = 5;
    private static final int FREE_PER_ADDRESS = 50;
    private static final long LONGEST_WAIT_MILLIS = TimeUnit.MINUTES.toMillis(5);
    private static final long FORGOTTEN_AFTER_MILLIS = TimeUnit.MINUTES.toMillis(15);
    private static final int MAX_REMEMBERED = 50_000;

    private final InstantSource clock;
    private final Map<String, Failures> failures = new LinkedHashMap<>();

    private record Failures(int count, long last) {}

    Attempts(InstantSource clock) {
        this.clock = clock;
    }

    /** Runs a check of a password, unless its sender has to wait, and counts it if it fails. */
    boolean test(String name, String address, BooleanSupplier check) {
        requireAllowed(name, address);
        boolean right = check.getAsBoolean();
        if (!right) {
            fail(address);
            fail(keyOf(name, address));
        }
        return right;
    }

    synchronized void requireAllowed(String name, String address) {
        long wait = Math.max(waitFor(address, FREE_PER_ADDRESS), waitFor(keyOf(name, address), FREE_PER_NAME));
        if (wait > 0) {
            throw new LoginRefusedException("Too many wrong passwords. Try again in " + (wait + 999) / 1000 + " s.");
        }
    }

    private static String keyOf(String name, String address) {
        return address + " " + Names.key(name);
    }

    private long waitFor(String key, int free) {
        Failures known = failures.get(key);
        if (known == null || known.count() < free) {
            return 0;
        }
        return known.last()
                + Math.min(LONGEST_WAIT_MILLIS, 2000L << Math.min(known.count() - free, 20))
                - clock.millis();
    }

    private synchronized void fail(String key) {
        long now = clock.millis();
        Failures known = failures.remove(key);
        failures.put(
                key,
                new Failures(
                        known == null || now - known.last() > FORGOTTEN_AFTER_MILLIS ? 1 : known.count() + 1, now));
        if (failures.size() > MAX_REMEMBERED) {
            failures.remove(failures.keySet().iterator().next());
        }
    }
}
