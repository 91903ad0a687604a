package dev.lanyard.link.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One message between a gateway and the game.
 *
 * @param linkNumber counts the gateway's links, so that what is left over from a broken one is told from the next
 * @param sequence counts the sender's messages on that link
 */
record Envelope(Kind kind, long gateway, int linkNumber, long sequence, ByteBuf body) {
    static final String GAME_CHANNEL = "lanyard:game";

    /** Nodes of different versions do not link, so only the envelope itself has to stay as it is. */
    static final String VERSION =
            Objects.toString(Envelope.class.getPackage().getImplementationVersion(), "unpackaged");

    private static final int HEADER_BYTES = Byte.BYTES + Long.BYTES + Integer.BYTES + Long.BYTES;
    private static final Kind[] KINDS = Kind.values();

    enum Kind {
        /** A gateway asks for a link, and gives its version. */
        LINK_REQUEST,
        /** The game will never link to this gateway, and says why. */
        REFUSAL,
        /** The game's first message on a link: a {@link Welcome}. */
        WELCOME,
        BATCH,
        /** Shows that the sender lives, and by its number, that nothing before it is missing. */
        BEAT,
        /** The game wants to stop. */
        FINISH,
        /** The link is over; with a reason if it broke. */
        END,
        /** A game tells any other on its channel how long it has run. */
        CLAIM
    }

    static String channelOf(long gateway) {
        return "lanyard:gateway:" + HexFormat.of().toHexDigits(gateway);
    }

    /** What the logs call a gateway. */
    static String nameOf(long gateway) {
        return "gateway " + HexFormat.of().toHexDigits(gateway).substring(10);
    }

    static ByteBuf text(String text) {
        return Unpooled.wrappedBuffer(text.getBytes(UTF_8));
    }

    /** Null if it is not an envelope. */
    static @Nullable Envelope decode(byte[] message) {
        if (message.length < HEADER_BYTES || message[0] < 0 || message[0] >= KINDS.length) {
            return null;
        }
        ByteBuf in = Unpooled.wrappedBuffer(message);
        return new Envelope(KINDS[in.readByte()], in.readLong(), in.readInt(), in.readLong(), in);
    }

    @SuppressWarnings("EnumOrdinal")
    byte[] encode() {
        byte[] message = new byte[HEADER_BYTES + body.readableBytes()];
        Unpooled.wrappedBuffer(message)
                .clear()
                .writeByte(kind.ordinal())
                .writeLong(gateway)
                .writeInt(linkNumber)
                .writeLong(sequence)
                .writeBytes(body, body.readerIndex(), body.readableBytes());
        return message;
    }

    String text() {
        return body.toString(UTF_8);
    }
}
