package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record as a JSON message. Its components are the frame's fields; Lanyard adds {@code pid} and
 * {@code retCode}. A request and its reply may be two records with one id.
 *
 * <p>A field that a client leaves out arrives as its zero value (0, false, an empty string or list, an enum's first
 * constant, a record of zero values), or as null if the component is {@code @Nullable}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Message {
    /** The id on the wire, 2 or more. */
    int value();
}
