package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the earlier name of a field, a class or an enum constant, so that its values follow a rename, in saves and in
 * a running game.
 *
 * <pre>{@code
 * @Saved final class Purse {
 *     @Was("gold") int coins;
 * }
 * }</pre>
 *
 * <p>It can go once the game has started or reloaded with it. Keep it to restore an older backup, or to replay an
 * older recording.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.TYPE})
public @interface Was {
    /** For a class, its simple name. */
    String[] value();
}
