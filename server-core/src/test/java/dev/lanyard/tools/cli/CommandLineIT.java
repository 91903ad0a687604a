package dev.lanyard.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.Role;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.supervisor.unruly.Unruly;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT {
    private static ServeProcess server;

    @BeforeAll
    static void start() {
        server = ServeProcess.of(Unruly.class)
                .adjust(builder -> builder.command().remove("serve"))
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void statusFindsTheServerAndShowsItsProcessesPlayersAndCounters() throws IOException {
        try (WireClient player = WireClient.loggedIn(server.port(), "가영")) {
            ctl("reset");
            order(player, "nothing", 0);
            JsonNode status = new ObjectMapper()
                    .readTree(server.lanyard("status", "--json").out());
            assertThat(status.get("processes").findValuesAsText("role")).startsWith("gateway", "game");
            assertThat(status.get("processes").findValuesAsText("state")).containsOnly("running");
            assertThat(status.at("/processes/1/pid").asLong())
                    .isEqualTo(server.child(Role.GAME).pid());
            assertThat(status.get("players").findValuesAsText("name")).contains("가영");
            assertThat(status.get("controllers"))
                    .anyMatch(handler -> handler.get("id").asInt() == 10
                            && handler.get("hits").asInt() == 1);
            assertThat(status.at("/requests/handled").asInt()).isPositive();
            assertThat(server.lanyard("status", "--port", "" + server.port()).out())
                    .contains("running at 127.0.0.1:" + server.port(), "가영", "Unruly.obey");
        }
    }

    @Test
    void ctlReachesPlayersAndTheGame() throws IOException {
        try (WireClient bob = WireClient.loggedIn(server.port(), "bob")) {
            server.lanyard("ctl", "say", "@all", "back", "in 5");
            assertThat(bob.notice(Codes.ANNOUNCEMENT).path("reason").asText()).isEqualTo("@all back in 5");
            ctl("tell", "bob", "hello");
            assertThat(bob.notice(Codes.ANNOUNCEMENT).path("reason").asText()).isEqualTo("hello");
            assertThat(new ObjectMapper()
                            .readTree(server.lanyard("ctl", "state").out())
                            .toString())
                    .contains("bob");
            ctl("kick", "bob", "too", "good");
            assertThat(bob.notice(Codes.KICKED).path("reason").asText()).contains("too good");
        }
    }

    @Test
    void whateverTheGamePrintsBecomesALogLineThatStaysText() {
        try (WireClient cy = WireClient.loggedIn(server.port(), "cy")) {
            order(cy, "print", 1);
            order(cy, "huge", 0);
            server.awaitOutput("game", "INFO", "[cy] to out 가😀");
            server.awaitOutput("game", "WARN", "to err");
            server.awaitOutput("game", "red \\u001b[31m\\nforged");
            server.awaitOutput("game", "from native code");
            server.awaitOutput("game", "ERROR", "doomed", "uncaught");
            assertThat(server.awaitOutput("huge y")).hasSizeLessThan(5000).endsWith("(cut at 4000 characters)");

            ctl("log", "debug");
            order(cy, "print", 2);
            server.awaitOutput("DEBUG", "in detail 2");
            assertThat(server.output()).doesNotContain("in detail 1", "\033");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ctl kick nobody            | 1 | nobody
            ctl dance                  | 1 | There is no command called dance.
            serve --colour             | 2 | See lanyard serve --help.
            """)
    void aMistakeGetsOneLineAndAFailingStatus(String arguments, int status, String message) {
        Lanyard.Result result = server.lanyard(arguments.split(" "));
        assertThat(result.err()).contains(message).hasLineCount(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void theEndpointAnswersNobodyWhoLacksTheToken() throws IOException {
        int port = Integer.parseInt(
                Files.readString(server.data().resolve("admin.endpoint")).split(" ", -1)[0]);
        try (Socket stranger = new Socket(InetAddress.getLoopbackAddress(), port)) {
            stranger.getOutputStream().write(new byte[32]);
            assertThat(stranger.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyItsOwnerCanReadTheToken() throws IOException {
        assertThat(Files.getPosixFilePermissions(server.data().resolve("admin.endpoint")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void withNoPanelTheBareCommandSaysWhyAndServes() {
        server.awaitOutput("The control panel is not installed. Serving in this terminal instead.");
    }

    /** In this process, which saves starting a JVM. */
    private static void ctl(String... words) {
        String[] arguments = Stream.concat(
                        Stream.of("ctl", "--data", server.data().toString()), Stream.of(words))
                .toArray(String[]::new);
        assertThat(Main.commandLine(arguments).execute(arguments)).isZero();
    }

    private static void order(WireClient player, String what, int count) {
        player.send(10, "what", what, "count", count);
        player.next(11);
    }
}
