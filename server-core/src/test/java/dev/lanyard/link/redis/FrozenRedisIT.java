package dev.lanyard.link.redis;

import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.harness.RedisServer;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.net.Transport;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.Processes;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.slf4j.helpers.NOPLogger;

/** Both ends of a link share one loop here, so a slow machine makes neither seem silent to the other. */
@DisabledOnOs(OS.WINDOWS)
class FrozenRedisIT {
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final List<Long> eras = new CopyOnWriteArrayList<>();
    private RedisServer redis;
    private EventLoop loop;
    private RedisBus gameBus;
    private RedisBus gatewayBus;
    private GameEnd game;

    private RedisBus newBus(int timeoutSeconds) {
        Settings settings =
                Settings.DEFAULTS.with(Keys.REDIS, redis.url()).with(Keys.BUS_TIMEOUT_SECONDS, timeoutSeconds);
        return new RedisBus(settings, Path.of(""), loop, NOPLogger.NOP_LOGGER, problem -> events.add(problem.cause()));
    }

    @BeforeEach
    void start() {
        redis = new RedisServer().start();
        loop = Transport.choose(Settings.DEFAULTS).newLoop("test");
    }

    private void link(int timeoutSeconds) {
        gameBus = newBus(timeoutSeconds);
        game = new GameEnd(gameBus, ProtocolKind.JSON, false, "test");
        game.open(
                new GameEnd.Game() {
                    @Override
                    public boolean received(GatewayLink link, ByteBuf batch) {
                        return true;
                    }

                    @Override
                    public void linked(GatewayLink link) {}

                    @Override
                    public void broken(GatewayLink link) {
                        events.add("broken");
                    }

                    @Override
                    public void lost(GatewayLink link) {
                        events.add("lost");
                    }

                    @Override
                    public void gone(GatewayLink link) {
                        events.add("gone");
                    }
                },
                0);
        gatewayBus = newBus(timeoutSeconds);
        var unused = new GatewayEnd(gatewayBus, 1L << 40, new GatewayEnd.Gateway() {
            @Override
            public void connected() {}

            @Override
            public void linked(Welcome welcome, Consumer<ByteBuf> batches) {
                eras.add(welcome.era());
            }

            @Override
            public void received(ByteBuf batch) {}

            @Override
            public void finish() {}

            @Override
            public void unlinked(String why) {
                events.add("unlinked");
            }
        });
        gameBus.start();
        gatewayBus.start();
        patiently().until(() -> !eras.isEmpty());
    }

    @AfterEach
    void stop() {
        if (loop != null) {
            redis.close();
            gameBus.close();
            gatewayBus.close();
            var unused = loop.shutdownGracefully();
        }
    }

    @Test
    void theGameKeepsAGatewaysPlayersWhileRedisIsFrozenAndLetsThemGoWhenOnlyTheGatewayIsSilent() throws Exception {
        link(1);
        Processes.signal("STOP", redis.process());
        patiently().until(() -> events.containsAll(List.of("broken", "unlinked")));
        Processes.signal("CONT", redis.process());

        patiently().until(() -> eras.size() > 1);
        assertThat(eras).containsOnly(eras.get(0));
        assertThat(events).doesNotContain("lost", "gone");

        gatewayBus.close();
        patiently().until(() -> events.contains("lost"));
    }

    @Test
    void aGameThatIsStoppingDoesNotWaitForAFrozenRedis() throws Exception {
        link(3600);
        Processes.signal("STOP", redis.process());

        patiently().until(CompletableFuture.completedFuture(game).thenComposeAsync(GameEnd::finish, loop)::isDone);
        patiently().until(() -> events.contains("lost"));
    }
}
