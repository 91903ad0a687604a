package dev.lanyard.game.connector;

import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.net.Transport;
import dev.lanyard.link.redis.GameEnd;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.settings.Keys;
import java.util.concurrent.CompletableFuture;

/** The links over Redis, to any number of gateways. The bus's loop is the decode thread. */
@SuppressWarnings("FutureReturnValueIgnored") // Finishing does not fail.
public final class RedisGatewayConnector implements GatewayConnector {
    private final RedisBus bus;
    private final GameEnd end;
    private final CompletableFuture<LinkDecoder> started = new CompletableFuture<>();

    public RedisGatewayConnector(ToChild.Configure configuration, Parent parent, ProtocolKind protocol) {
        bus = RedisBus.ofChild(
                configuration,
                parent,
                Transport.choose(configuration.settings()).newLoop("decode"));
        boolean debuggable = configuration.settings().get(Keys.DEBUG_PORT) != 0;
        end = new GameEnd(bus, protocol, debuggable, configuration.name());
        bus.start();
    }

    @Override
    public void connect() {
        end.established.join();
    }

    @Override
    public void start(LinkDecoder decoder, long world) {
        bus.loop.execute(() -> {
            end.open(decoder, world);
            started.complete(decoder);
        });
    }

    @Override
    public void finish() {
        started.thenAcceptAsync(decoder -> end.finish().thenRun(decoder::end), bus.loop);
    }

    @Override
    public void close() {
        end.close();
    }
}
