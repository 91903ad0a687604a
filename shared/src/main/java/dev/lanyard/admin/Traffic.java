package dev.lanyard.admin;

/**
 * The totals of the gateways.
 *
 * @param players connections that are logged in
 * @param bufferedBytes data that waits for slow clients
 * @param heldBytes requests that wait for the game
 */
public record Traffic(
        int connections,
        int players,
        long messagesIn,
        long messagesOut,
        long bytesIn,
        long bytesOut,
        long bufferedBytes,
        long heldBytes) {
    public static final Traffic NONE = new Traffic(0, 0, 0, 0, 0, 0, 0, 0);

    public Traffic plus(Traffic other) {
        return new Traffic(
                connections + other.connections,
                players + other.players,
                messagesIn + other.messagesIn,
                messagesOut + other.messagesOut,
                bytesIn + other.bytesIn,
                bytesOut + other.bytesOut,
                bufferedBytes + other.bufferedBytes,
                heldBytes + other.heldBytes);
    }
}
