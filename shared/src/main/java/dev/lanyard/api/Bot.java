package dev.lanyard.api;

/**
 * How a simulated player behaves. If a game has a class that implements this, {@code lanyard bots} and the panel create
 * one instance for each bot, and a new one when the game restarts or is rewound. A bot is a client, so it may
 * keep any state it likes.
 *
 * <pre>{@code
 * public final class Talker implements Bot {
 *     public void start(BotClient client) {
 *         client.every(Duration.ofSeconds(2), () -> client.send(new Say("hello")));
 *     }
 * }
 * }</pre>
 */
public interface Bot {
    /** Called once the bot has logged in. This and all of its callbacks run on one thread, and must not block. */
    void start(BotClient client);
}
