package dev.lanyard.engine.state;

import org.jspecify.annotations.Nullable;

/**
 * Where some JSON comes from, which decides how it is read.
 *
 * @param shape what its class looked like; null if that is not known, and then it has no {@link Markers} but the type
 * @param loose whether people, or an earlier Lanyard, may have spelled a number as text or left a component null
 * @param edited whether the class may have changed since, so that a constructor must be watched
 */
record Source(@Nullable Shape shape, boolean loose, boolean edited) {
    boolean hasMarkers() {
        return shape != null;
    }
}
