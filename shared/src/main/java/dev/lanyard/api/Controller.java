package dev.lanyard.api;

/**
 * A class whose annotated methods handle the game's events. Lanyard finds every controller in the game and creates it
 * through its constructor without parameters.
 *
 * <pre>{@code
 * @Message(10) record Say(String text) {}
 * @Message(11) record Said(String from, String text) {}
 *
 * public final class Chat implements Controller {
 *     @Handle void say(Player player, Say say, Game game) {
 *         game.everyone().send(new Said(player.name(), say.text()));
 *     }
 * }
 * }</pre>
 *
 * <p>A method returns {@code void} and asks for what it needs, in any order: the {@link Game}, the {@link Player}, a
 * {@link GameState}, {@link PlayerState} or {@link Saved} class, a {@link Room} or its {@link RoomType} class, a {@link Table}, and the message or
 * event. Asking for a room makes the method run only for rooms of that type.
 *
 * <p>All methods run on one thread, one at a time. A controller has no mutable fields, so that Lanyard can inspect and
 * restore everything that the game knows.
 */
public interface Controller {}
