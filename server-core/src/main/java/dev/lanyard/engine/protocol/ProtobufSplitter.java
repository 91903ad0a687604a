package dev.lanyard.engine.protocol;

import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;

/** Splits a stream by the length before each frame. It reads nothing until a frame is whole. */
final class ProtobufSplitter implements FrameSplitter {
    private boolean begun;

    @Override
    public boolean next(ByteBuf in, FrameSink sink) throws MalformedException {
        if (in.readableBytes() < Short.BYTES) {
            return false;
        }
        int start = in.readerIndex();
        // A first frame is short, so this is no length; its sender would otherwise wait in vain.
        if (!begun && in.getByte(start) == '{') {
            throw MalformedException.notProtobuf();
        }
        begun = true;
        int header = Short.BYTES;
        long length = in.getUnsignedShort(start);
        if (length == 0) {
            header += Integer.BYTES;
            if (in.readableBytes() < header) {
                return false;
            }
            length = in.getUnsignedInt(start + Short.BYTES);
        }
        if (length - Integer.BYTES > sink.maxBodyBytes()) {
            throw MalformedException.over(sink.maxBodyBytes());
        }
        checkLength(length);
        if (in.readableBytes() < header + length) {
            return false;
        }
        in.skipBytes(header + (int) length);
        identify(in, start + header, (int) length, sink);
        return true;
    }

    /** Checks the length of an id and its body. */
    static void checkLength(long length) throws MalformedException {
        if (length < Integer.BYTES) {
            throw new MalformedException("A frame starts with a 4-byte id, but this one has " + length + " bytes.");
        }
        if (length - Integer.BYTES > Wire.MAX_MESSAGE_BYTES) {
            throw MalformedException.tooLarge();
        }
    }

    static void identify(ByteBuf source, int index, int length, FrameSink sink) {
        sink.frame(source.getInt(index), source, index + Integer.BYTES, length - Integer.BYTES);
    }
}
