package dev.lanyard.link.frames;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.engine.protocol.ProtocolKind;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.security.MessageDigest;

/** The game's first batch, without which the gateway hears nothing else. */
public record Hello(String secret, long pid, ProtocolKind protocol, long world) {
    public static final int MAX_BYTES = 1024;

    public ByteBuf encode() {
        Batch batch = new Batch(Unpooled.buffer()) {};
        Batch.writeText(batch.out, secret);
        batch.out.writeLong(pid);
        Batch.writeText(batch.out, protocol.name());
        batch.out.writeLong(world);
        return batch.seal();
    }

    public Hello in(long otherWorld) {
        return new Hello(secret, pid, protocol, otherWorld);
    }

    public static Hello decode(ByteBuf in) {
        return new Hello(Batch.readText(in), in.readLong(), ProtocolKind.valueOf(Batch.readText(in)), in.readLong());
    }

    /** Compares in constant time. */
    public boolean proves(String expected) {
        return MessageDigest.isEqual(secret.getBytes(UTF_8), expected.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "Hello[" + pid + "]";
    }
}
