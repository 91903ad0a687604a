package dev.lanyard.api;

/** One or more players to send to. */
public interface Audience {
    /**
     * Sends the message as it is now, encoding it once however many get it.
     *
     * @throws IllegalArgumentException if it is not a message, or encodes to more than 1 MiB
     */
    void send(Object message);
}
