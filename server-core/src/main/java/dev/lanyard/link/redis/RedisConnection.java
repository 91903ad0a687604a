package dev.lanyard.link.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisConnectionStateListener;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** The two sockets to Redis that pub/sub takes. When either ends, both have. */
final class RedisConnection {
    /** Completes with the reason. */
    final CompletableFuture<String> ended = new CompletableFuture<>();

    /** Takes the socket for publishing, and then the one for subscribing. */
    private final List<StatefulRedisConnection<byte[], byte[]>> sockets = new ArrayList<>();

    interface Listener {
        void heard(RedisConnection connection, String channel, byte[] message);
    }

    void publishOn(StatefulRedisConnection<byte[], byte[]> socket) {
        add(socket);
    }

    void listenOn(
            StatefulRedisPubSubConnection<byte[], byte[]> socket, Collection<String> channels, Listener listener) {
        add(socket);
        socket.addListener(new RedisPubSubAdapter<>() {
            @Override
            public void message(byte[] channel, byte[] message) {
                listener.heard(RedisConnection.this, new String(channel, UTF_8), message);
            }
        });
        socket.sync()
                .subscribe(channels.stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new));
    }

    private void add(StatefulRedisConnection<byte[], byte[]> socket) {
        sockets.add(socket);
        socket.addListener(new RedisConnectionStateListener() {
            @Override
            public void onRedisDisconnected(RedisChannelHandler<?, ?> unused) {
                ended.complete("it has stopped, or has dropped this process as a slow subscriber");
            }
        });
    }

    /** Completes with the number of subscribers that Redis had for it. */
    CompletionStage<Long> publish(String channel, byte[] message) {
        return sockets.get(0).async().publish(channel.getBytes(UTF_8), message);
    }

    CompletionStage<Long> subscribers(String channel) {
        return sockets.get(0)
                .async()
                .pubsubNumsub(channel.getBytes(UTF_8))
                .thenApply(counts -> counts.values().iterator().next());
    }

    /** Completes when Redis has dealt with everything sent so far. */
    CompletableFuture<?> ping() {
        return CompletableFuture.allOf(sockets.stream()
                .map(socket -> socket.async().ping().toCompletableFuture())
                .toArray(CompletableFuture<?>[]::new));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
    void close() {
        sockets.forEach(StatefulRedisConnection::closeAsync);
    }
}
