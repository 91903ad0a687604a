package dev.lanyard.admin;

/**
 * One annotated method of a controller.
 *
 * @param id the message id, or -1 if the method does not handle a request
 * @param kind its annotation's name, such as {@code Handle} or {@code OnTick}
 * @param room the room type that it is for, or empty
 * @param refused hits that it answered with the game's own error code
 * @param errors hits on which it threw
 * @param bytesIn the size of its requests
 * @param bytesOut the size of what it sent, counted once however many got it
 */
public record HandlerStatus(
        int id,
        String controller,
        String method,
        String kind,
        String room,
        long hits,
        long refused,
        long errors,
        long p50Nanos,
        long p99Nanos,
        long maxNanos,
        long bytesIn,
        long bytesOut) {}
