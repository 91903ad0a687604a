package dev.lanyard.gateway.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.link.frames.GatewayBatch;
import dev.lanyard.link.frames.Hello;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LinkAuthenticatorTest {
    private final List<Long> admitted = new ArrayList<>();
    private final EmbeddedChannel channel = new EmbeddedChannel();

    @BeforeEach
    void guard() {
        LinkAuthenticator.guard(channel, "the secret", (link, hello) -> admitted.add(hello.pid()));
    }

    @Test
    void theSecretOpensTheLinkAndTheBatchesBehindItGetThrough() {
        GatewayBatch batch = new GatewayBatch(Unpooled.buffer());
        batch.kick(1, 2, "x".repeat(5000));
        int size = batch.size();
        channel.writeInbound(
                Unpooled.copiedBuffer(new Hello("the secret", 42, ProtocolKind.JSON, 7).encode(), batch.seal()));

        assertThat(admitted).containsExactly(42L);
        assertThat(channel.<ByteBuf>readInbound().readableBytes()).isEqualTo(size);
    }

    @Test
    void aWrongSecretGetsNoSecondTry() {
        channel.writeInbound(Unpooled.copiedBuffer(
                new Hello("a guess", 1, ProtocolKind.JSON, 7).encode(),
                new Hello("the secret", 2, ProtocolKind.JSON, 7).encode()));
        assertThat(admitted).isEmpty();
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void anythingElseIsClosedAtOnce() {
        channel.writeInbound(Unpooled.copiedBuffer("GET / HTTP/1.1\r\n\r\n", UTF_8));
        assertThat(admitted).isEmpty();
        assertThat(channel.isOpen()).isFalse();
    }
}
