package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the one class that holds what a player keeps between visits. It is loaded before {@link OnJoin}, and a method
 * takes it as a parameter like a {@link PlayerState} class. Lanyard saves it when the player leaves, every so often
 * if it has changed, and on {@link Player#save}.
 *
 * <pre>{@code
 * @Saved final class Progress {
 *     int gold = 10;
 *     final List<String> items = new ArrayList<>();
 * }
 *
 * @Handle void loot(Player player, Loot loot, Progress progress) { progress.gold += 5; }
 * }</pre>
 *
 * <p>It is plain data, as for {@link RoomType}. A field that an old save lacks keeps its initial value. Renaming
 * or removing one takes a {@link Was} or a {@link Dropped}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Saved {
    /** How many characters a player may have. More than one turns on selection: clients list, create and choose. */
    int characters() default 1;
}
