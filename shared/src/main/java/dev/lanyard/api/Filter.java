package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs before handlers, and stops a request by calling {@link Player#refuse} or {@link Player#kick}. A filter with a
 * message parameter sees only that message; one with a {@link Request} parameter, or neither, sees them all.
 *
 * <pre>{@code
 * @Filter void muted(Player player, Say say, Standing standing) {
 *     if (standing.muted) player.refuse(2100, "You are muted.");
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Filter {
    /** Lower numbers run first; equal ones run in the order of their class and method names. */
    int order() default 0;
}
