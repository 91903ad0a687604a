package dev.lanyard.gateway.web;

import dev.lanyard.link.control.Deadline;
import dev.lanyard.link.net.Transport;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One HTTP connection. It answers its requests in order, and reads a piece of a file only when the last has gone. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails makes the next one fail, which is listened to.
final class WebConnection extends SimpleChannelInboundHandler<HttpObject> {
    private static final Logger LOG = LoggerFactory.getLogger(WebConnection.class);
    private static final int MAX_PIPELINED = 16;

    private final WebServer server;
    private final Channel channel;
    private final RequestDecoder decoder;
    private final @Nullable Setting<Integer> exceeded;
    private final LongConsumer memory;
    private final Consumer<HttpHeaders> onWebSocket;

    /** The first is being answered. */
    private final Deque<HttpRequest> requests = new ArrayDeque<>(1);

    private @Nullable Deadline deadline;
    private boolean tookLastRequest;
    private boolean inputEnded;

    WebConnection(
            WebServer server,
            Channel channel,
            RequestDecoder decoder,
            @Nullable Setting<Integer> exceeded,
            LongConsumer memory,
            Consumer<HttpHeaders> onWebSocket) {
        this.server = server;
        this.channel = channel;
        this.decoder = decoder;
        this.exceeded = exceeded;
        this.memory = memory;
        this.onWebSocket = onWebSocket;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        allow(server.idleSeconds);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        cancelDeadline();
        memory.accept(0);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        countMemory();
    }

    private void countMemory() {
        memory.accept(decoder.retainedBytes()
                + requests.stream().mapToLong(RequestDecoder::sizeOf).sum()
                + (requests.isEmpty() ? 0 : Answer.MAX_RETAINED_BYTES));
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        inputEnded |= Transport.endsInput(event);
        if (inputEnded && requests.isEmpty()) {
            channel.close();
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) throws NoSuchAlgorithmException {
        if (message instanceof HttpRequest request && !tookLastRequest) {
            if (requests.size() == MAX_PIPELINED) {
                channel.close();
                return;
            }
            tookLastRequest = isLast(request);
            if (!isPlain(request)) {
                decoder.stop();
            }
            requests.add(request);
            if (requests.size() == 1 && !opensWebSocket(request)) {
                answer(request);
            }
        } else if (message instanceof LastHttpContent && requests.size() == 1 && opensWebSocket(requests.element())) {
            channel.writeAndFlush(WebSocketHandshake.acceptance(requests.element()));
            context.pipeline().remove(HttpResponseEncoder.class);
            onWebSocket.accept(requests.element().headers());
            // The decoder goes last, as it passes on whatever came behind the request.
            context.pipeline().remove(this).remove(decoder);
        }
    }

    private static boolean isPlain(HttpRequest request) {
        return request.decoderResult().isSuccess()
                && !HttpUtil.isTransferEncodingChunked(request)
                && HttpUtil.getContentLength(request, 0L) == 0;
    }

    /** Nothing here takes a body, so a request that has one is answered and not read to its end. */
    private static boolean isLast(HttpRequest request) {
        return !isPlain(request) || !HttpUtil.isKeepAlive(request);
    }

    private static boolean opensWebSocket(HttpRequest request) {
        return WebSocketHandshake.isAskedBy(request) && isPlain(request) && WebSocketHandshake.isValid(request);
    }

    private void answer(HttpRequest request) {
        server.noteBrowser(channel);
        allow(server.stalledSeconds);
        Setting<Integer> limit = exceeded != null || server.admits(channel) ? exceeded : Keys.MAX_WEB_CONNECTIONS;
        boolean last = limit != null || isLast(request);
        server.disk.execute(() -> {
            Answer answer = decide(request, limit);
            if (request.method().equals(HttpMethod.HEAD)) {
                answer.withoutBody();
            }
            answer.with(HttpHeaderNames.CONNECTION, last ? HttpHeaderValues.CLOSE : HttpHeaderValues.KEEP_ALIVE);
            channel.write(answer.head);
            sendPiece(answer, last);
        });
    }

    /** Runs on a disk thread. */
    private Answer decide(HttpRequest request, @Nullable Setting<Integer> limit) {
        if (limit != null) {
            return Answer.text(
                    HttpResponseStatus.SERVICE_UNAVAILABLE,
                    "The server has too many connections (" + limit.key() + ").");
        }
        if (request.decoderResult().isFailure()) {
            return Answer.text(
                    HttpResponseStatus.BAD_REQUEST,
                    "The request cannot be read: "
                            + request.decoderResult().cause().getMessage());
        }
        if (WebSocketHandshake.isAskedBy(request)) {
            return WebSocketHandshake.refusal();
        }
        try {
            return server.folder.answer(request);
        } catch (IOException | RuntimeException e) {
            LOG.warn("A file of the web folder cannot be read: {}", e.toString());
            return Answer.text(
                    HttpResponseStatus.INTERNAL_SERVER_ERROR, "The file cannot be read. The server's log says why.");
        }
    }

    /** Runs on a disk thread. */
    private void sendPiece(Answer answer, boolean last) {
        HttpContent piece;
        try {
            piece = answer.read();
        } catch (IOException e) {
            LOG.warn("A download ended early, as its file changed or cannot be read: {}", e.toString());
            answer.close();
            channel.close();
            return;
        }
        if (answer.isSent()) {
            answer.close();
        }
        channel.writeAndFlush(piece).addListener(written -> {
            if (!written.isSuccess()) {
                server.disk.execute(answer::close);
                channel.close();
            } else if (!answer.isSent()) {
                allow(server.stalledSeconds);
                server.disk.execute(() -> sendPiece(answer, last));
            } else if (last) {
                channel.close();
            } else {
                next();
            }
        });
    }

    private void next() {
        requests.remove();
        countMemory();
        if (!requests.isEmpty()) {
            answer(requests.element());
        } else if (inputEnded) {
            channel.close();
        } else {
            allow(server.idleSeconds);
        }
    }

    /** Closes the connection unless it takes its next step within this time. */
    private void allow(int seconds) {
        cancelDeadline();
        if (channel.isOpen()) {
            deadline = server.clock.after(Duration.ofSeconds(seconds), channel.eventLoop(), channel::close);
        }
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        LOG.debug("The HTTP connection from {} failed: {}", channel.remoteAddress(), failure.toString());
        channel.close();
    }
}
