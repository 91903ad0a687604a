package dev.lanyard.game.rewind;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Role;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.JournalSegments;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.fixtures.estate.Estate;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.storage.journal.JournalFolder;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewindIT {
    @Test
    void aGameIsEditedRewoundWithItsSavesAndPlayedOnElsewhereFromARecording(@TempDir Path folder) throws IOException {
        Path recording = folder.resolve("bug.lanyard");
        try (ServeProcess server = ServeProcess.of(Estate.class).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            visit(server, "bob", 30);
            earn(ann, 5);
            long before = lastMoment(server);
            visit(server, "bob", 100);
            assertThat(server.lanyard("ctl", "set", "Players/ann/Purse/gold", "-40")
                            .status())
                    .isZero();
            assertThat(earn(ann, 0).get("gold").asInt()).isEqualTo(-40);

            assertThat(server.execute(new Command.RewindTo(before)).text()).contains("Rewound", "paused");
            ann.notice(Codes.GAME_REWOUND);
            server.killAndAwaitRestart(Role.GAME);
            server.execute(new Command.Resume());

            assertThat(goldAndCalls(earn(ann, 0))).containsExactly(5, 3);
            assertThat(((Detail.Backups)
                                    server.execute(new Command.ListBackups()).detail())
                            .backups())
                    .anyMatch(backup -> backup.name().endsWith("before-a-rewind"));
            assertThat(visit(server, "bob", 1)).isEqualTo(31);
            assertThat(server.lanyard("ctl", "rewind", "9999").err()).contains("goes back only");
            assertThat(server.execute(new Command.MarkBug("", recording.toString()))
                            .ok())
                    .isTrue();

            try (ServeProcess untrusting = playingOn(server, recording).spawn()) {
                assertThat(untrusting.awaitExit()).isOne();
                assertThat(untrusting.output()).contains("--trust");
            }
            try (ServeProcess scratch = playingOn(server, recording)
                    .adjust(command -> command.command().add("--trust"))
                    .spawn()) {
                int port = portOf(scratch);
                try (WireClient again = WireClient.loggedIn(port, "ann");
                        WireClient bob = WireClient.loggedIn(port, "bob")) {
                    assertThat(goldAndCalls(earn(again, 1000))).containsExactly(1005, 5);
                    assertThat(earn(bob, 1000).get("gold").asInt()).isEqualTo(1031);
                }
            }
            assertThat(visit(server, "bob", 0)).isEqualTo(31);
        }
    }

    /** It is told to use the running server's data folder, which it must leave alone. */
    private static ServeProcess.Builder playingOn(ServeProcess server, Path recording) {
        return ServeProcess.of(Estate.class)
                .data(server.data())
                .adjust(command -> command.command().addAll(List.of("--from", recording.toString())));
    }

    private static int portOf(ServeProcess scratch) {
        scratch.awaitOutput("Playing on from");
        Pattern address = Pattern.compile("127\\.0\\.0\\.1:(\\d+)");
        Matcher found =
                ServeProcess.patiently().until(() -> address.matcher(scratch.output()), matcher -> matcher.find(0));
        return Integer.parseInt(found.group(1));
    }

    private static long lastMoment(ServeProcess server) throws IOException {
        JournalFolder journals = JournalFolder.in(server.data());
        return new PastIndex(new JournalSegments(
                        journals, JournalReader.numbers(journals).get(0)))
                .last()
                .position();
    }

    /** Logs in, earns and leaves, and returns the gold. */
    private static int visit(ServeProcess server, String name, int gold) {
        int total;
        try (WireClient player = WireClient.loggedIn(server.port(), name)) {
            total = earn(player, gold).get("gold").asInt();
        }
        ServeProcess.patiently()
                .until(() -> !server.execute(new Command.State()).text().contains('"' + name + '"'));
        return total;
    }

    private static List<Integer> goldAndCalls(JsonNode earned) {
        return List.of(earned.get("gold").asInt(), earned.get("calls").asInt());
    }

    private static JsonNode earn(WireClient player, long gold) {
        player.send(Estate.EARN, "gold", gold);
        return player.next(Estate.EARNED);
    }
}
