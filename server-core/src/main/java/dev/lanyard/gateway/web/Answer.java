package dev.lanyard.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.DateFormatter;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Date;
import org.apache.commons.io.IOUtils;

/** A response's head, and the body that follows it. */
final class Answer {
    private static final int CHUNK_BYTES = 64 << 10;

    /** What an answer can hold while it is sent: a piece, and the socket's copy of it. */
    static final int MAX_RETAINED_BYTES = 2 * CHUNK_BYTES;

    final HttpResponse head;

    private final InputStream content;
    private final Closeable source;
    private final byte[] chunk;
    private long remaining;

    Answer(HttpResponse head, InputStream content, long length, Closeable source) {
        this.head = head;
        this.content = content;
        this.source = source;
        chunk = new byte[(int) Math.min(length, CHUNK_BYTES)];
        remaining = length;
        HttpUtil.setContentLength(head, length);
    }

    static HttpResponse head(HttpResponseStatus status) {
        HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status);
        head.headers()
                .set(HttpHeaderNames.DATE, DateFormatter.format(Date.from(Instant.now())))
                // Browsers keep the files but ask each time, so a new build shows at the next reload.
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE)
                .set("x-content-type-options", "nosniff");
        return head;
    }

    static Answer text(HttpResponseStatus status, String text) {
        byte[] bytes = (text + "\n").getBytes(UTF_8);
        InputStream content = new ByteArrayInputStream(bytes);
        return new Answer(head(status), content, bytes.length, content)
                .with(HttpHeaderNames.CONTENT_TYPE, ContentTypes.TEXT);
    }

    Answer with(CharSequence header, CharSequence value) {
        head.headers().set(header, value);
        return this;
    }

    Answer withoutBody() {
        remaining = 0;
        return this;
    }

    /** Reads the next piece of the body. It is valid until the next call. */
    HttpContent read() throws IOException {
        int length = (int) Math.min(remaining, chunk.length);
        IOUtils.readFully(content, chunk, 0, length);
        remaining -= length;
        ByteBuf piece = Unpooled.wrappedBuffer(chunk, 0, length);
        return isSent() ? new DefaultLastHttpContent(piece) : new DefaultHttpContent(piece);
    }

    boolean isSent() {
        return remaining == 0;
    }

    void close() {
        IOUtils.closeQuietly(source);
    }
}
