package dev.lanyard.gateway.web;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/**
 * The HTTP exchange that opens a WebSocket. Netty's would answer in lower case, refuse a client that leaves out
 * {@code Connection: Upgrade}, and install a decoder and an encoder whose buffers are outside the memory budget.
 */
final class WebSocketHandshake {
    private static final String VERSION = "13";
    private static final String KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

    private WebSocketHandshake() {}

    static boolean isAskedBy(HttpRequest request) {
        return request.headers().containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true);
    }

    static boolean isValid(HttpRequest request) {
        return request.method().equals(HttpMethod.GET)
                && request.headers().contains(HttpHeaderNames.SEC_WEBSOCKET_KEY)
                && VERSION.equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION));
    }

    static Answer refusal() {
        return Answer.text(
                        HttpResponseStatus.BAD_REQUEST,
                        "A WebSocket needs a GET with a key and version " + VERSION + ".")
                .with(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION);
    }

    static FullHttpResponse acceptance(HttpRequest request) throws NoSuchAlgorithmException {
        String key = request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_KEY);
        byte[] proof = MessageDigest.getInstance("SHA-1").digest((key + KEY_SUFFIX).getBytes(US_ASCII));
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.SWITCHING_PROTOCOLS);
        // Spelled as in the RFC, because some engines' clients compare them letter for letter.
        response.headers()
                .set("Upgrade", "websocket")
                .set("Connection", "Upgrade")
                .set("Sec-WebSocket-Accept", Base64.getEncoder().encodeToString(proof));
        // A browser that offers subprotocols gives up unless one is chosen.
        String offered = request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_PROTOCOL);
        if (offered != null) {
            response.headers().set("Sec-WebSocket-Protocol", offered.split(",", 2)[0].strip());
        }
        return response;
    }
}
