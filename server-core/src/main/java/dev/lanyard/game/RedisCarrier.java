package dev.lanyard.game;

import dev.lanyard.bus.Bus;
import dev.lanyard.bus.GameEnd;
import dev.lanyard.control.Parent;
import dev.lanyard.control.ToChild;
import dev.lanyard.net.Transport;
import dev.lanyard.protocol.ProtocolKind;
import dev.lanyard.settings.Keys;
import java.util.concurrent.CompletableFuture;

/** The links over Redis, to any number of gateways. The bus's loop is the decode thread. */
@SuppressWarnings("FutureReturnValueIgnored") // Finishing does not fail.
final class RedisCarrier implements Carrier {
    private final Bus bus;
    private final GameEnd end;
    private final CompletableFuture<DecodeThread> started = new CompletableFuture<>();

    RedisCarrier(ToChild.Configure configuration, Parent parent, ProtocolKind protocol) {
        bus = Bus.ofChild(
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
    public void start(DecodeThread decoder) {
        bus.loop.execute(() -> {
            end.open(decoder);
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
