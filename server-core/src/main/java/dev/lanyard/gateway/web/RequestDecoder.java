package dev.lanyard.gateway.web;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpRequestDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes requests, and knows how much memory that holds. */
final class RequestDecoder extends HttpRequestDecoder {
    private static final int MAX_HEADER_BYTES = 16 << 10;
    private static final int MAX_HEAD_BYTES = DEFAULT_MAX_INITIAL_LINE_LENGTH + MAX_HEADER_BYTES;

    /** The objects of one parsed header, which can be many times its text. */
    private static final int HEADER_OVERHEAD_BYTES = 160;

    private @Nullable HttpMessage unfinished;
    private boolean stopped;

    RequestDecoder() {
        super(new HttpDecoderConfig().setMaxHeaderSize(MAX_HEADER_BYTES));
    }

    /** The most memory that a parsed request can hold. */
    static long sizeOf(HttpMessage request) {
        return MAX_HEAD_BYTES + (long) HEADER_OVERHEAD_BYTES * request.headers().size();
    }

    @Override
    protected HttpMessage createMessage(String[] initialLine) throws Exception {
        unfinished = super.createMessage(initialLine);
        return unfinished;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws Exception {
        if (stopped) {
            in.skipBytes(in.readableBytes());
        } else {
            super.decode(context, in, out);
        }
        if (!out.isEmpty()) {
            unfinished = null;
        }
    }

    /** Drops all further input. */
    void stop() {
        stopped = true;
    }

    long retainedBytes() {
        // It also keeps a buffer that has grown to the longest line so far.
        return internalBuffer().capacity() + MAX_HEADER_BYTES + (unfinished == null ? 0 : sizeOf(unfinished));
    }
}
