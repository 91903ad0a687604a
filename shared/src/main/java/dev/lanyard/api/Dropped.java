package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives up stored values that no longer fit: those of a class's fields, of an enum's constants, or of a sealed
 * interface's cases. Without it, a start or a reload that would lose them does not happen.
 *
 * <pre>{@code
 * @Saved @Dropped("mana") final class Hero {
 *     int level;
 * }
 * }</pre>
 *
 * <p>On a controller, it gives up whole classes of the saved world: game state, rooms, or their timers' events.
 *
 * <p>A field whose value is given up has its initial value, and a collection goes without the item. The saves are
 * backed up first. It can go once the game has started or reloaded with it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Dropped {
    /** The names that the values were stored under. */
    String[] value();
}
