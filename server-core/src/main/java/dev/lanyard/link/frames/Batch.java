package dev.lanyard.link.frames;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import java.util.Objects;

/** A batch that is being written, and the encodings of the values in it. */
abstract class Batch {
    final ByteBuf out;

    Batch(ByteBuf out) {
        this.out = out.writeInt(0);
    }

    /** The bytes of frames so far. */
    public final int size() {
        return out.writerIndex() - LinkLimits.HEADER_BYTES;
    }

    /** The finished batch, with its length. */
    public final ByteBuf seal() {
        return out.setInt(0, size());
    }

    final void writeBody(int id, ByteBuf source, int index, int length) {
        out.writeInt(id).writeInt(length).writeBytes(source, index, length);
    }

    static void writeBytes(ByteBuf out, byte[] bytes) {
        out.writeInt(bytes.length).writeBytes(bytes);
    }

    static byte[] readBytes(ByteBuf in) {
        return ByteBufUtil.getBytes(in.readSlice(in.readInt()));
    }

    /** As UTF-16 units, so that text with half a surrogate pair arrives as it was sent. */
    static void writeText(ByteBuf out, String text) {
        out.writeInt(text.length());
        text.chars().forEach(out::writeChar);
    }

    static String readText(ByteBuf in) {
        return ByteBuffer.wrap(ByteBufUtil.getBytes(in.readSlice(readCount(in, Character.BYTES) * Character.BYTES)))
                .asCharBuffer()
                .toString();
    }

    /** Reads how many values of this size follow, and checks that there is room for them. */
    static int readCount(ByteBuf in, int bytesEach) {
        int count = in.readInt();
        return Objects.checkIndex(count, in.readableBytes() / bytesEach + 1);
    }

    /** Steps over a body, and returns where it starts. */
    static int skipBody(ByteBuf in, int length) {
        return in.skipBytes(length).readerIndex() - length;
    }
}
