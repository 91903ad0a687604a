package dev.lanyard.game.accounts;

import static dev.lanyard.fixtures.bank.Bank.EARN;
import static dev.lanyard.fixtures.bank.Bank.LOOK;
import static dev.lanyard.fixtures.bank.Bank.MISBEHAVE;
import static dev.lanyard.fixtures.bank.Bank.SIT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.DroppedPlayer;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.bank.Bank;
import dev.lanyard.harness.Certificates;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way of logging in, once through a real server; LoginsTest has the cases. Each test has names of its own. */
class AccountsIT {
    private static final String PASSWORD = "correct h\u00f6rse";
    private static SSLContext trust;
    private static ServeProcess server;

    private final List<WireClient> clients = new ArrayList<>();

    @BeforeAll
    static void serve(@TempDir Path files) throws Exception {
        trust = Certificates.trusting(Certificates.make(files));
        server = ServeProcess.of(Bank.class)
                .set("tls.certificate", files.resolve("cert.pem"))
                .set("tls.key", files.resolve("key.pem"))
                .set("login.guestsFromInternet", true)
                .set("login.registerFromInternet", true)
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @AfterEach
    void disconnect() {
        clients.forEach(WireClient::close);
        assertThat(server.output()).doesNotContain("correct h", " threw ", "The login of", "gateway failed");
    }

    private WireClient connect() {
        clients.add(new WireClient(server.port()));
        return clients.get(clients.size() - 1);
    }

    private static int code(JsonNode reply) {
        return reply.get("retCode").asInt();
    }

    private static String tokenOf(JsonNode reply) {
        assertThat(code(reply)).as(reply.toString()).isZero();
        return reply.get("token").asText();
    }

    private static void logOut(WireClient client) {
        assertThat(code(client.call(1, "loginOrOut", 2))).isZero();
    }

    private static void assertRefused(JsonNode reply, String reason) {
        assertThat(code(reply)).as(reply.toString()).isEqualTo(1002);
        assertThat(reply.get("reason").asText()).contains(reason);
    }

    @Test
    void aGuestRegistersIsTakenOverAndIsResetWithNoSecretLeftInAFileTheStateOrTheLog() throws IOException {
        WireClient old = connect().loginAs("Ann");
        old.call(EARN, "gold", 7);
        String token = tokenOf(old.login("Ann", "password", PASSWORD, "register", true));
        server.awaitStatus(status -> status.players().stream()
                .anyMatch(player ->
                        player.name().equals("Ann") && player.standing().registered()));

        WireClient fresh = connect();
        tokenOf(fresh.login("ANN", "password", "correct ho\u0308rse"));
        old.notice(9101);
        assertThat(fresh.call(LOOK).get("gold").asInt()).isEqualTo(107);
        for (String file : List.of("accounts.db", "accounts.db-wal")) {
            assertThat(Files.readString(server.data().resolve(file), StandardCharsets.ISO_8859_1))
                    .doesNotContain("correct h", token);
        }
        logOut(fresh);
        String next = tokenOf(fresh.login("ANN", "token", token));
        assertThat(server.execute(new Command.State()).text()).contains("ANN").doesNotContain(token, next);
        logOut(fresh);

        String reply = server.execute(new Command.ResetPassword("ann")).text();
        String password = reply.substring(reply.lastIndexOf(' ') + 1);
        tokenOf(fresh.login("ann", "password", password));
        assertThat(server.output()).doesNotContain(password);
        assertThat(server.execute(new Command.ResetPassword("nobody")).ok()).isFalse();
    }

    @Test
    void aKickByTheHostOrTheGameRevokesTheToken() {
        WireClient client = connect();
        String token = tokenOf(client.login("dan", "password", PASSWORD, "register", true));
        server.execute(new Command.Kick("dan", ""));
        client.notice(9101);
        client = connect();
        assertRefused(client.login("dan", "token", token), "revoked");

        token = tokenOf(client.login("dan", "password", PASSWORD));
        client.send(MISBEHAVE);
        client.notice(9101);
        assertRefused(connect().login("dan", "token", token), "revoked");
    }

    @Test
    void onlyALocalPageCanRegisterAnAbsentGuestsName() {
        Dialect wss = Dialect.JSON.overWebSocket().overTls(trust);
        try (WireClient local = new WireClient(server.port(), wss, "Origin: http://localhost:5173");
                WireClient outsider = new WireClient(server.port(), wss, "Origin: https://example.com")) {
            local.loginAs("bob").call(EARN, "gold", 900);
            logOut(local);

            assertRefused(outsider.login("bob", "register", true, "password", PASSWORD), "login.origins");
            tokenOf(outsider.login("cat", "register", true, "password", PASSWORD));
            tokenOf(local.login("bob", "register", true, "password", PASSWORD));
        }
    }

    @Test
    void bansChosenCharactersAndThePlacesOfThoseWhoAreAwayOutliveTheGameProcess() {
        WireClient eve = connect().loginAs("eve");
        assertThat(server.lanyard("ctl", "ban", "EVE", "no", "cheating").status())
                .isZero();
        assertThat(eve.notice(9101).get("reason").asText()).isEqualTo("You are banned: no cheating");
        assertThat(server.execute(new Command.AddBan("my pc", true, "")).text()).contains("not an IP address");

        WireClient joe = connect().loginAs("joe");
        joe.call(-2, "create", "Knight");
        joe.call(EARN, "gold", 1);
        joe.call(-2, "create", "Mage");
        logOut(joe);
        assertThat(code(joe.loginAs("joe").call(LOOK)))
                .as("with two, a choice comes first")
                .isEqualTo(2002);
        joe.call(-2, "choose", "Knight");

        WireClient sleeper = connect();
        String token = tokenOf(sleeper.login("sleeper", "resume", true));
        sleeper.reset();
        server.awaitOutput("event: drop sleeper");

        server.killAndAwaitRestart(Role.GAME, server::distrustTheJournal);

        assertThat(joe.call(LOOK).toString()).contains("\"gold\":101,\"character\":\"Knight\"");
        WireClient woken = connect();
        assertThat(woken.login("sleeper", "resume", true, "token", token)
                        .get("resumed")
                        .asBoolean())
                .isTrue();
        assertThat(code(woken.next())).isEqualTo(9106);
        server.awaitOutput("event: back sleeper");
        logOut(woken);

        assertThat(server.execute(new Command.AddBan("127.0.0.1", true, "")).ok())
                .isTrue();
        joe.notice(9101);
        server.awaitStatus(status -> status.bans().size() == 2);
        assertThat(server.execute(new Command.RemoveBan("127.0.0.1")).ok()).isTrue();
        assertRefused(connect().login("eve"), "no cheating");
    }

    @Test
    void aQuickLogoutAndLoginNeverReadsStaleData() {
        WireClient client = connect().loginAs("ivy");
        String round = WireClient.frame(EARN, "gold", 1)
                + WireClient.frame(1, "loginOrOut", 2)
                + WireClient.frame(1, "uid", "ivy", "loginOrOut", 1);
        client.write(round.repeat(100) + WireClient.frame(LOOK));
        assertThat(client.next(LOOK).get("gold").asInt()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPlayerWhoResumesHasTheirPlaceBackEvenIfTheOldSocketLooksOpen(boolean oldSocketClosed) {
        String name = "phone " + oldSocketClosed;
        WireClient old = connect();
        String token = tokenOf(old.login(name, "resume", true));
        old.call(SIT);
        JsonNode before = old.call(LOOK);
        if (oldSocketClosed) {
            old.reset();
            server.awaitOutput("event: drop " + name);
        }

        WireClient woken = connect();
        assertThat(code(woken.login(name))).as("the name is kept for them").isEqualTo(1001);
        assertThat(woken.login(name, "resume", true, "token", token)
                        .get("resumed")
                        .asBoolean())
                .isTrue();
        assertThat(woken.call(LOOK)).isEqualTo(before);
        server.awaitOutput("event: back " + name);
        assertThat(server.output()).contains("event: drop " + name).doesNotContain("event: leave " + name);
        logOut(woken);
    }

    @Test
    void aKickedPlayerCannotResumeEvenIfTheyWereAwayAtTheTime() {
        WireClient client = connect();
        String token = tokenOf(client.login("away", "resume", true));
        client.reset();
        server.awaitOutput("event: drop away");
        assertThat(connect().login("away").get("reason").asText()).contains("login.resumeSeconds");
        assertThat(server.status().dropped())
                .filteredOn(player -> player.name().equals("away"))
                .singleElement()
                .satisfies(player -> assertThat(player.millisLeft()).isPositive());
        assertThat(server.execute(new Command.Kick("away", "")).ok()).isTrue();
        assertRefused(connect().login("away", "resume", true, "token", token), "has ended");
        server.awaitOutput("event: leave away");
        assertThat(server.status().dropped()).extracting(DroppedPlayer::name).doesNotContain("away");
    }
}
