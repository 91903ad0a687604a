package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An admin command of the game's own, named after this method, for the State page and {@code lanyard ctl}. Its
 * arguments are a player's name if the method asks for a player, or else a room's id if it asks for a room, and then
 * the components of its record parameter. What it logs is the reply.
 *
 * <pre>{@code
 * record Gift(int gold) {}
 *
 * @Admin void give(Player player, Gift gift, Purse purse) {   // lanyard ctl give ann 100
 *     purse.gold += gift.gold();
 * }
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Admin {}
