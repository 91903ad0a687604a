package dev.lanyard.game;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.replay.Replay;
import dev.lanyard.fixtures.counter.OrderCounter;
import dev.lanyard.harness.ServeProcess;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LateAnswersIT {
    private static final String PUT_OFF = "Put off. Its answer will show in the traffic.";

    private final List<Exchange> traffic = new ArrayList<>();

    @Test
    void eachOutcomeIsOnItsOwnRequestForATestPlayerInTheTrafficAndInARecording(@TempDir Path folder) {
        RecordingFile recording = new RecordingFile(folder.resolve("bug.lanyard"));
        try (ServeProcess server = ServeProcess.of(OrderCounter.class).start()) {
            assertThat(send(server, "ann", 10, "{\"item\":\"tea\"}")).isEqualTo("Handled.");
            assertThat(send(server, "ann", 10, "{\"item\":\"cake\"}")).isEqualTo(PUT_OFF);
            send(server, "ann", 10, "{\"item\":\"pie\"}");
            send(server, "bob", 11, "{}");
            assertThat(send(server, "bob", 12, "{\"rudely\":false}")).isEqualTo("Handled.");
            send(server, "ann", 10, "{\"item\":\"soup\"}");
            assertThat(send(server, "ann", 10, "{\"item\":\"instead\"}")).isEqualTo(PUT_OFF);
            assertThat(send(server, "bob", 12, "{\"rudely\":true}")).isEqualTo("It was refused 2001: Be polite.");
            send(server, "bob", 10, "{\"item\":\"jam\"}");
            server.execute(new Command.MarkBug("", recording.path().toString()));
        }

        assertThat(recording.timeline().messages())
                .map(LateAnswersIT::line)
                .containsExactly(
                        "from ann Order handled",
                        "from ann Order handled",
                        "from ann Order refused 2000: Sold out.",
                        "from bob Serve handled",
                        "to ann Served sent",
                        "from bob TurnAway handled",
                        "from ann Order refused 2002: Replaced.",
                        "from ann Order refused 2000: Sold out.",
                        "from bob TurnAway refused 2001: Be polite.",
                        "from bob Order put off");
        assertThat(traffic)
                .map(LateAnswersIT::line)
                .containsSequence("from bob TurnAway handled", "to ann Order refused 2000: Sold out.")
                .containsSequence("from ann Order put off", "to ann Order refused 2002: Replaced.")
                .containsSequence("from bob TurnAway refused 2001: Be polite.", "to ann Order refused 2000: Sold out.");
        assertThat(Replay.run(recording, new GameDefinition(List.of(OrderCounter.class.getNestMembers())))
                        .difference())
                .isEmpty();
    }

    private String send(ServeProcess server, String player, int id, String json) {
        watch(server);
        String reply = server.execute(new Command.SendAs(player, id, json)).text();
        watch(server);
        return reply;
    }

    private void watch(ServeProcess server) {
        Detail seen = server.execute(new Command.Watch(TrafficFilter.ALL)).detail();
        traffic.addAll(((Detail.Exchanges) requireNonNull(seen)).exchanges());
    }

    private static String line(Exchange message) {
        return (message.incoming() ? "from " : "to ") + message.player() + " " + message.type() + " "
                + message.outcome();
    }
}
