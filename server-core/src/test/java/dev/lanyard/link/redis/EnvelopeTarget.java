package dev.lanyard.link.redis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.fuzz.Target;
import java.util.Arrays;
import java.util.List;

/** A message on Redis is passed over, or is an envelope that gives the same bytes again. */
public final class EnvelopeTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        Welcome welcome = new Welcome(5, 7, 3000, ProtocolKind.JSON, false, "My\ngame");
        return Arrays.stream(Envelope.Kind.values())
                .map(kind -> new Envelope(kind, -5, 2, 3, welcome.encode()).encode())
                .toList();
    }

    @Override
    public void check(byte[] input) {
        Envelope envelope = Envelope.decode(input);
        if (envelope == null) {
            return;
        }
        assertArrayEquals(input, envelope.encode());
        Welcome welcome;
        try {
            welcome = Welcome.decode(envelope);
        } catch (IllegalArgumentException | IndexOutOfBoundsException declared) {
            return;
        }
        assertEquals(welcome, Welcome.decode(new Envelope(Envelope.Kind.WELCOME, 0, 0, 0, welcome.encode())));
    }
}
