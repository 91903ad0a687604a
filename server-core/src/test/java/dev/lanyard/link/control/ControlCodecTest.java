package dev.lanyard.link.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class ControlCodecTest {
    @Test
    void messagesArePickedOutOfOtherOutputWhichIsKept() throws IOException {
        List<ToChild> sent = List.of(
                new ToChild.Configure(
                        Settings.DEFAULTS.with(Keys.PORT, 1),
                        "n",
                        "C:\\游戏",
                        "d",
                        "s",
                        new ToChild.Start(true, ToChild.Ending.OWN_EXIT, true, "b", new ToChild.From("c", 7))),
                new ToChild.Ask(1, new Command.Say(null, "a\n\036b" + "c".repeat(100_000))),
                new ToChild.Ask(2, new Command.Stop()),
                new ToChild.Stop());
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        for (ToChild message : sent) {
            stream.writeBytes("noise\036{broken\nno line end;".getBytes(StandardCharsets.UTF_8));
            ControlCodec.write(stream, ToChild.class, message);
        }
        ByteArrayOutputStream other = new ByteArrayOutputStream();
        ControlCodec messages = new ControlCodec(new ByteArrayInputStream(stream.toByteArray()), other);
        for (ToChild message : sent) {
            assertThat(messages.read(ToChild.class)).isEqualTo(message);
        }
        assertThat(messages.read(ToChild.class)).isNull();
        assertThat(other.toString(StandardCharsets.UTF_8)).isEqualTo("noise{broken\nno line end;".repeat(sent.size()));
    }
}
