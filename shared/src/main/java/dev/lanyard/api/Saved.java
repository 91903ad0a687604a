package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks state that outlasts a stop. By itself, it marks the one class that holds what a player keeps. That is loaded before {@link OnJoin}, and a method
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
 * <p>Beside {@link GameState} or {@link RoomType}, it makes that class a part of the saved world, which is there again
 * before the next {@link OnStart}. Such a room keeps its id, code, properties, lock and timers, and stays open until
 * {@link Room#close}. In a game with a saved world, {@link Game#now} goes on and {@link Player#id} is permanent.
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
