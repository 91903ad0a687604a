package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class as the state of one type of room.
 *
 * <p>State is plain data: primitives, strings, enums, records, arrays, classes with a constructor without parameters,
 * sealed interfaces of those, and the collections of {@code java.util}. Refer to a player or a room by its id.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RoomType {
    /** The most players that a room holds. */
    int capacity() default Integer.MAX_VALUE;

    /** The time between {@link OnTick} calls; 0 for a room that does not tick. */
    int tickMillis() default 0;

    /** Whether a room stays open with nobody in it, until {@link Room#close}. A {@link Saved} one always does. */
    boolean keepWhenEmpty() default false;

    /** Whether clients may list, create and join rooms of this type with a {@link RoomRequest}. */
    boolean matchmaking() default false;
}
