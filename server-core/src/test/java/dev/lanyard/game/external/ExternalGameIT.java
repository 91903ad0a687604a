package dev.lanyard.game.external;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.LagWords;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.harness.NodeJs;
import dev.lanyard.harness.Programs;
import dev.lanyard.harness.RedisServer;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Runs the Node game of the docs, with a child process of its own that ignores signals. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ExternalGameIT {
    private static final int SAY = 10;
    private static final String HELPER = """
            const helper = require("child_process").spawn(process.execPath,
                ["-e", "process.on('SIGTERM', () => {}); setTimeout(() => {}, 300000); console.log('helper', process.pid)"],
                { stdio: "inherit" });
            """;

    @TempDir
    static Path folder;

    private RedisServer redis;
    private ServeProcess server;

    @BeforeAll
    void start() throws IOException {
        Path modules = NodeJs.modules();
        Matcher sample = Pattern.compile("(?s)```js\\R(.*?)```")
                .matcher(Files.readString(Programs.ROOT.resolve("docs/other-languages.md")));
        assertThat(sample.find()).isTrue();
        Files.writeString(folder.resolve("my game.js"), sample.group(1) + HELPER);
        redis = new RedisServer().start();
        server = ServeProcess.of(folder.toString())
                .set("bus.redis", redis.url())
                .set("bus.timeoutSeconds", 60)
                .set("game.command", "node \"my game.js\" --loud")
                .adjust(builder -> builder.environment().put("NODE_PATH", modules.toString()))
                .start();
    }

    @AfterAll
    void stop() {
        if (server != null) {
            List<ProcessHandle> left = server.process().descendants().toList();
            server.close();
            left.forEach(ProcessHandle::destroyForcibly);
        }
        Optional.ofNullable(redis).ifPresent(RedisServer::close);
    }

    private WireClient login(String name) {
        return WireClient.loggedIn(server.port(), name);
    }

    /** The game's processes, once the helper is among them and the supervisor has been told. */
    private List<ProcessHandle> tree() {
        ProcessHandle root = server.child(Role.GAME);
        ServeProcess.patiently()
                .until(() ->
                        root.descendants().anyMatch(child -> server.output().contains("helper " + child.pid())));
        return Stream.concat(Stream.of(root), root.descendants()).toList();
    }

    private static void awaitEnd(List<ProcessHandle> processes) {
        ServeProcess.patiently()
                .until(() -> processes.stream()
                        .allMatch(process -> process.info().command().isEmpty()));
    }

    private void respond(String user, String data) {
        redis.call(
                "PUBLISH",
                "BA_RESP",
                "{\"user_list\":[\"" + user + "\"],\"response_data\":" + new TextNode(data) + "}");
    }

    @Test
    void requestsArePublishedUnderTheRealNameAndADropAsALogout() {
        try (RedisServer.Client spy = redis.overhear("BA_REQ");
                WireClient ann = new WireClient(server.port())) {
            assertThat(ann.call(SAY).get("retCode").asInt()).isEqualTo(2002);
            assertThat(ann.login("Ann", "skin", 4).toString()).isEqualTo("{\"pid\":1,\"retCode\":0}");
            ann.send(SAY, "uid", "bob", "text", "__KICK__ 가");
            assertThat(ann.next().toString())
                    .isEqualTo("{\"pid\":10,\"retCode\":0,\"from\":\"Ann\",\"text\":\"__KICK__ 가\"}");
            ann.reset();

            assertThat(Stream.generate(spy::next)
                            .map(RedisServer.Published::message)
                            .filter(message -> message.contains("Ann"))
                            .limit(3)
                            .toList())
                    .containsExactly(
                            "{\"pid\":1,\"uid\":\"Ann\",\"loginOrOut\":1,\"skin\":4}",
                            "{\"pid\":10,\"uid\":\"Ann\",\"text\":\"__KICK__ \\uAC00\"}",
                            "{\"pid\":1,\"uid\":\"Ann\",\"loginOrOut\":2}");
        }
    }

    @Test
    void theGameDecidesLoginsANameIsInOnceAndALogoutHasOneReply() {
        try (WireClient bob = login("bob");
                WireClient other = new WireClient(server.port())) {
            assertThat(other.login("BOB").get("retCode").asInt()).isEqualTo(1001);
            assertThat(other.login("admin").get("reason").asText()).isEqualTo("That name is reserved.");

            bob.write(
                    bob.bytes(1, "loginOrOut", 2),
                    bob.bytes(1, "uid", "bob", "loginOrOut", 1),
                    bob.bytes(SAY, "text", "back"),
                    bob.bytes(77));
            assertThat(Stream.generate(bob::next)
                            .limit(4)
                            .map(frame -> frame.get("pid") + ":" + frame.get("retCode"))
                            .toList())
                    .containsExactly("1:0", "1:0", "10:0", "77:9001");
        }
    }

    @Test
    void aStrayLoginReplyIsNoLogoutAndAKickDisconnects() {
        try (WireClient cat = login("cat")) {
            redis.call("PUBLISH", "BA_RESP", "rubbish");
            respond("cat", "{\"pid\":1,\"retCode\":0}");
            assertThat(cat.next().toString()).isEqualTo("{\"pid\":1,\"retCode\":0}");
            assertThat(cat.call(SAY, "text", "still here").get("retCode").asInt())
                    .isZero();
            cat.write("{\"pid\":10,\"text\":}" + WireClient.END);
            assertThat(cat.next(SAY).get("retCode").asInt()).isEqualTo(9002);

            respond("cat", "__KICK__");
            cat.notice(9101);
            assertThat(cat.nextText()).isNull();
            server.awaitOutput("game", "cat left");
            server.awaitOutput("BA_RESP was dropped");
        }
    }

    @Test
    void theLogPlayersHitsTrafficBadNetworksAndBansWork() {
        try (WireClient dan = login("dan");
                WireClient again = new WireClient(server.port())) {
            server.awaitOutput("game", "INFO", "dan joined");
            Command watch = new Command.Watch(TrafficFilter.of("dan"));
            List<Exchange> seen = new ArrayList<>();
            ServeProcess.patiently().until(() -> {
                dan.call(SAY, "text", "seen");
                return seen.addAll(((Detail.Exchanges) server.execute(watch).detail()).exchanges());
            });
            assertThat(seen)
                    .allMatch(exchange -> exchange.json().contains("seen"))
                    .map(Exchange::incoming)
                    .contains(true, false);

            assertThat(server.execute(new Command.ResetCounters()).ok()).isTrue();
            assertThat(server.execute(LagWords.parse("dan", List.of("300"))).ok())
                    .isTrue();
            long start = System.nanoTime();
            dan.call(SAY, "text", "slow");
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(250));
            server.awaitStatus(status ->
                    status.controllers().stream().anyMatch(row -> row.id() == SAY && row.hits() == 1)
                            && status.players().stream()
                                    .anyMatch(player -> player.name().equals("dan"))
                            && status.requests().waiting() == 0);
            assertThat(server.execute(new Command.Pause()).text()).contains("needs a Java game");

            assertThat(server.execute(new Command.AddBan("dan", false, "")).ok())
                    .isTrue();
            dan.notice(9101);
            assertThat(again.login("dan").get("reason").asText()).isEqualTo("You are banned.");
        }
    }

    @Test
    void playersOutliveARestartOfRedisAndACrashOfTheGame() {
        try (WireClient eve = login("eve")) {
            redis.kill();
            server.awaitOutput("gateway", "link to the game broke");
            eve.send(SAY, "text", "held");
            redis.start();
            assertThat(eve.next().path("text").asText()).isEqualTo("held");

            List<ProcessHandle> tree = tree();
            server.killAndAwaitRestart(Role.GAME);
            awaitEnd(tree);
            eve.notice(9106);
            eve.send(SAY, "text", "again");
            assertThat(eve.next().path("text").asText()).isEqualTo("again");
        }
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void theTreeEndsWhenTheGameIsStoppedAndWhenTheProcessThatRunsItIsKilled() {
        List<ProcessHandle> tree = tree();
        try (WireClient fay = login("fay")) {
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();
            assertThat(tree).allMatch(process -> process.info().command().isEmpty());
            server.awaitOutput("fay left");
            fay.notice(9106);
        }

        tree = tree();
        tree.get(0).parent().orElseThrow().destroyForcibly();
        awaitEnd(tree);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theTreeEndsWhenTheSupervisorIsKilled() {
        server.awaitStatus(status -> status.phase() == Phase.RUNNING
                && ProcessHandle.of(ServeProcess.process(status, Role.GAME).pid())
                        .flatMap(game -> game.info().command())
                        .isPresent());
        tree();
        List<ProcessHandle> all = server.process().descendants().toList();
        try (WireClient gil = login("gil")) {
            server.process().destroyForcibly();
            assertThat(gil.nextText()).isNull();
        }
        awaitEnd(all);
    }
}
