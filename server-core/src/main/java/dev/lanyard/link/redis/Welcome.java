package dev.lanyard.link.redis;

import dev.lanyard.engine.protocol.ProtocolKind;
import io.netty.buffer.ByteBuf;

/**
 * What the game tells a gateway when they link.
 *
 * @param world the id of the game's world, or 0 if it cannot tell which requests it has applied
 * @param era stays the same for as long as the game has that gateway's players
 * @param loginsWaitMillis a new game does not know which names are in use until every gateway has listed its own
 * @param debuggable whether silence may be a breakpoint
 * @param name what people call the game
 */
public record Welcome(
        long world, long era, long loginsWaitMillis, ProtocolKind protocol, boolean debuggable, String name) {
    ByteBuf encode() {
        return Envelope.text(
                String.join("\n", "" + world, "" + era, "" + loginsWaitMillis, protocol.name(), "" + debuggable, name));
    }

    static Welcome decode(Envelope envelope) {
        String[] parts = envelope.text().split("\n", 6);
        return new Welcome(
                Long.parseLong(parts[0]),
                Long.parseLong(parts[1]),
                Long.parseLong(parts[2]),
                ProtocolKind.valueOf(parts[3]),
                Boolean.parseBoolean(parts[4]),
                parts[5]);
    }
}
