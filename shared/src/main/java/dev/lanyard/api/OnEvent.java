package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Handles a message that the game sent to itself: a timer's event, a {@link Task}'s result or a {@link TaskFailed}.
 * The event is this method's record parameter. The method can also ask for the player or room that owns the event.
 *
 * <pre>{@code
 * record RoundOver(int round) {}
 *
 * room.after(Duration.ofMinutes(3), new RoundOver(1));
 *
 * @OnEvent void roundOver(RoundOver event, Room<Match> room) { ... }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OnEvent {}
