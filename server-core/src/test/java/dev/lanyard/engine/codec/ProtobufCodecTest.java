package dev.lanyard.engine.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Handle;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.fixtures.binary.BinaryPlayground;
import dev.lanyard.fixtures.binary.Messages.Echo;
import dev.lanyard.fixtures.binary.Messages.Echoed;
import dev.lanyard.fixtures.binary.Messages.Unnumbered;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import org.junit.jupiter.api.Test;

class ProtobufCodecTest {
    static final class Forgetful implements Controller {
        @Handle
        void take(Unnumbered request) {}
    }

    @Test
    void theTestKitRunsAProtobufGame() {
        TestPlayer ann = TestGame.of(BinaryPlayground.class).join("ann");

        ann.send(Echo.newBuilder().setN(7).build());

        assertThat(ann.last(Echoed.class))
                .isEqualTo(Echoed.newBuilder().setN(7).setFrom("ann").build());
    }

    @Test
    void aGameWithMessagesOfBothProtocolsDoesNotStart() {
        assertThatThrownBy(() -> TestGame.of(BinaryPlayground.class, Playground.class))
                .isInstanceOf(GameException.class)
                .hasMessageContainingAll("one protocol", "is a JSON message", "is a protobuf message");
    }

    @Test
    void aHandlersMessageWithoutAnIdIsNamedWithTheRemedy() {
        assertThatThrownBy(() -> TestGame.of(Forgetful.class))
                .hasMessageContainingAll("Forgetful.take", "Unnumbered", "option (lanyard.id)");
    }

    @Test
    void theFrameworksMessagesAndUnfinishedBuildersCannotBeSent() {
        MessageCodec codec = new ProtobufCodec();

        assertThatThrownBy(() -> codec.encode(dev.lanyard.proto.Login.getDefaultInstance()))
                .hasMessageContaining("has id 1, which is the framework's");
        assertThatThrownBy(() -> codec.encode(Echo.newBuilder())).hasMessageContaining("build()");
    }
}
