package dev.lanyard.gateway.limits;

import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;

/** The gateway's settings, read once and in the units that it works in. */
public record Limits(
        int connections,
        int connectionsPerAddress,
        int messagesPerSecond,
        int idleSeconds,
        int loginSeconds,
        int stalledSeconds,
        long writeBufferBytes,
        long buffersBytes,
        int heldMessages,
        long heldBytes,
        int waitSeconds) {

    public static Limits of(Settings settings) {
        return new Limits(
                settings.get(Keys.MAX_CONNECTIONS),
                settings.get(Keys.MAX_PER_ADDRESS),
                settings.get(Keys.MESSAGES_PER_SECOND),
                settings.get(Keys.IDLE_SECONDS),
                settings.get(Keys.LOGIN_SECONDS),
                settings.get(Keys.STALLED_SECONDS),
                (long) settings.get(Keys.WRITE_BUFFER_KB) << 10,
                (long) settings.get(Keys.BUFFERS_MB) << 20,
                settings.get(Keys.HELD_MESSAGES),
                (long) settings.get(Keys.HELD_MB) << 20,
                settings.get(Keys.WAIT_SECONDS));
    }

    public long heldBytesPerPlayer() {
        return heldBytes / 16;
    }
}
