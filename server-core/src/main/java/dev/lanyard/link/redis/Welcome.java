package dev.lanyard.link.redis;

import dev.lanyard.engine.protocol.ProtocolKind;
import io.netty.buffer.ByteBuf;

/**
 * What the game tells a gateway when they link.
 *
 * @param era stays the same for as long as the game has that gateway's players
 * @param loginsWaitMillis a new game does not know which names are in use until every gateway has listed its own
 * @param debuggable whether silence may be a breakpoint
 * @param name what people call the game
 */
public record Welcome(long era, long loginsWaitMillis, ProtocolKind protocol, boolean debuggable, String name) {
    ByteBuf encode() {
        return Envelope.text(
                String.join("\n", "" + era, "" + loginsWaitMillis, protocol.name(), "" + debuggable, name));
    }

    static Welcome decode(Envelope envelope) {
        String[] parts = envelope.text().split("\n", 5);
        return new Welcome(
                Long.parseLong(parts[0]),
                Long.parseLong(parts[1]),
                ProtocolKind.valueOf(parts[2]),
                Boolean.parseBoolean(parts[3]),
                parts[4]);
    }
}
