package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Runs when a player whose client can resume loses their connection. They stay in the game and in their room until
 * {@link OnBack} or, after the grace period, {@link OnLeave}. What is sent to them meanwhile is lost.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OnDrop {}
