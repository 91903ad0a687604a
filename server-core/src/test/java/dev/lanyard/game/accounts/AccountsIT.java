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
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Accounts, characters and resuming on a real server. Each test has names of its own. */
class AccountsIT {
    private static final String PASSWORD = "correct h\u00f6rse";
    private static ServeProcess server;

    private final List<WireClient> clients = new ArrayList<>();

    @BeforeAll
    static void serve() {
        server = ServeProcess.of(Bank.class).start();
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

    /** Registers a name, leaves, and returns the token. */
    private String register(String name) {
        WireClient client = connect();
        String token = tokenOf(client.login(name, "password", PASSWORD, "register", true));
        logOut(client);
        return token;
    }

    private static void assertRefused(JsonNode reply, String reason) {
        assertThat(code(reply)).as(reply.toString()).isEqualTo(1002);
        assertThat(reply.get("reason").asText()).contains(reason);
    }

    @Test
    void aRegisteredNameTakesItsPasswordOrTokenAndNoGuest() throws IOException {
        String token = register("Ann");
        WireClient client = connect();
        assertRefused(client.login("ann"), "registered");
        assertRefused(client.login("ann", "password", "wrong"), "wrong");
        assertRefused(client.login("ann", "password", "mine now", "register", true), "already registered");
        assertThat(code(client.login("ann", "password", "correct ho\u0308rse"))).isZero();
        logOut(client);
        assertThat(code(client.login("ANN", "token", token))).isZero();

        for (String file : List.of("accounts.db", "accounts.db-wal")) {
            assertThat(Files.readString(server.data().resolve(file), StandardCharsets.ISO_8859_1))
                    .doesNotContain("correct h", token);
        }
        assertThat(server.execute(new Command.State()).text()).contains("ANN").doesNotContain(token);
    }

    @Test
    void aGuestRegistersTheirOwnNameAndKeepsTheirSaveButNobodyElseCan() {
        WireClient guest = connect().loginAs("bob");
        guest.call(EARN, "gold", 5);
        assertThat(code(connect().login("bob", "password", "stolen", "register", true)))
                .isEqualTo(1001);

        assertThat(code(guest.login("bob", "password", PASSWORD, "register", true)))
                .isZero();
        server.awaitStatus(status -> status.players().stream()
                .anyMatch(player ->
                        player.name().equals("bob") && player.standing().registered()));
        logOut(guest);
        assertRefused(guest.login("bob"), "registered");
        guest.login("bob", "password", PASSWORD);
        assertThat(guest.call(LOOK).get("gold").asInt()).isEqualTo(105);
    }

    @Test
    void thePasswordTakesASessionOverWithItsUnsavedChanges() {
        WireClient old = connect();
        old.login("cat", "password", PASSWORD, "register", true);
        old.call(EARN, "gold", 7);
        WireClient fresh = connect();
        assertThat(code(fresh.login("cat"))).isEqualTo(1001);
        assertThat(code(fresh.login("cat", "password", PASSWORD))).isZero();
        old.notice(9101);
        assertThat(fresh.call(LOOK).get("gold").asInt()).isEqualTo(107);
    }

    @Test
    void ofManyLoginsRacingForOneNameExactlyOneGetsIn() {
        List<WireClient> racers = Stream.generate(this::connect).limit(20).toList();
        racers.forEach(racer -> racer.send(1, "uid", "racer", "loginOrOut", 1));
        assertThat(racers.stream().map(racer -> code(racer.next())).filter(code -> code != 1001))
                .containsExactly(0);
    }

    @Test
    void aKickByTheHostOrTheGameRevokesTheToken() {
        String token = register("dan");
        WireClient client = connect();
        token = tokenOf(client.login("dan", "token", token));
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
    void bansByNameAndAddressDisconnectAndSurviveARestart() {
        String token = register("eve");
        WireClient eve = connect();
        eve.login("eve", "token", token);
        assertThat(server.lanyard("ctl", "ban", "EVE", "no", "cheating").status())
                .isZero();
        assertThat(eve.notice(9101).get("reason").asText()).isEqualTo("You are banned: no cheating");
        assertThat(server.execute(new Command.AddBan("127.0.0.1", true, "")).ok())
                .isTrue();
        assertThat(server.execute(new Command.AddBan("my pc", true, "")).text()).contains("not an IP address");

        server.killAndAwaitRestart(Role.GAME);
        server.awaitStatus(status -> status.bans().size() == 2);
        WireClient client = connect();
        assertRefused(client.login("someone"), "banned");
        assertThat(server.execute(new Command.RemoveBan("127.0.0.1")).ok()).isTrue();
        assertRefused(client.login("eve", "password", PASSWORD), "no cheating");
        assertThat(server.execute(new Command.RemoveBan("eve")).ok()).isTrue();
        assertRefused(client.login("eve", "token", token), "revoked");
        assertThat(code(client.login("eve", "password", PASSWORD))).isZero();
    }

    @Test
    void aResetGivesANewPasswordAndEndsTheOldOneAndItsTokens() {
        String token = register("fay");
        String reply = server.execute(new Command.ResetPassword("fay")).text();
        String password = reply.substring(reply.lastIndexOf(' ') + 1);
        WireClient client = connect();
        assertRefused(client.login("fay", "password", PASSWORD), "wrong");
        assertRefused(client.login("fay", "token", token), "revoked");
        assertThat(code(client.login("fay", "password", password))).isZero();
        assertThat(server.output()).doesNotContain(password);
        assertThat(server.execute(new Command.ResetPassword("nobody")).ok()).isFalse();
    }

    @Test
    void repeatedWrongPasswordsAreSlowedWhileOthersLogInAndPlay() {
        register("gus");
        register("hal");
        WireClient playing = connect().loginAs("bystander");
        WireClient guesser = connect();
        List<String> reasons = IntStream.range(0, 30)
                .mapToObj(n -> guesser.login("gus", "password", "guess" + n)
                        .get("reason")
                        .asText())
                .toList();

        assertThat(reasons.subList(0, 5)).containsOnly("The password is wrong.");
        assertThat(reasons)
                .filteredOn(reason -> reason.startsWith("Too many wrong passwords"))
                .hasSizeGreaterThan(18);
        assertThat(code(connect().login("hal", "password", PASSWORD))).isZero();
        assertThat(code(playing.call(LOOK))).isZero();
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

    @Test
    void charactersAreCreatedListedAndChosenAndEachHasItsOwnData() {
        WireClient client = connect().loginAs("joe");
        assertThat(client.call(LOOK).get("character").asText()).isEqualTo("joe");
        assertThat(client.call(-2, "create", "Knight").toString())
                .contains("\"characters\":[\"Knight\"],\"chosen\":\"Knight\"");
        client.call(EARN, "gold", 1);
        assertThat(code(client.call(-2, "create", "knight"))).isEqualTo(1003);
        assertThat(client.call(-2, "create", "Mage", "choose", "mage")
                        .get("chosen")
                        .asText())
                .isEqualTo("Mage");
        assertThat(client.call(LOOK).get("gold").asInt()).isEqualTo(100);
        assertThat(client.call(-2, "create", "Thief").get("reason").asText()).contains("at most 2");
        logOut(client);

        client.loginAs("joe");
        assertThat(code(client.call(LOOK))).as("with two, a choice comes first").isEqualTo(2002);
        assertThat(client.call(-2).toString()).contains("\"characters\":[\"Knight\",\"Mage\"],\"chosen\":\"\"");
        assertThat(code(client.call(-2, "choose", "Thief"))).isEqualTo(1003);
        client.call(-2, "choose", "Knight");
        server.killAndAwaitRestart(Role.GAME);
        JsonNode looks = client.call(LOOK);
        assertThat(looks.get("character").asText()).isEqualTo("Knight");
        assertThat(looks.get("gold").asInt()).isEqualTo(101);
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

    @Test
    void aPlayerWhoWasAwayDuringAGameRestartResumesAndIsToldOfIt() {
        WireClient client = connect();
        String token = tokenOf(client.login("sleeper", "resume", true));
        client.reset();
        server.awaitOutput("event: drop sleeper");
        server.killAndAwaitRestart(Role.GAME);

        WireClient woken = connect();
        assertThat(woken.login("sleeper", "resume", true, "token", token)
                        .get("resumed")
                        .asBoolean())
                .isTrue();
        assertThat(code(woken.next())).isEqualTo(9106);
        server.awaitOutput("event: back sleeper");
        logOut(woken);
    }

    @Test
    void anotherGameSharesTheAccountsAndCanRequireThemAndEndsAGracePeriod() {
        register("shared");
        try (ServeProcess other = ServeProcess.of(Bank.class)
                        .set("login.accountsFile", server.data().resolve("accounts.db"))
                        .set("login.requireAccounts", true)
                        .set("login.resumeSeconds", 1)
                        .start();
                WireClient client = new WireClient(other.port())) {
            assertRefused(client.login("a guest"), "login.requireAccounts");
            assertThat(client.login("shared", "password", PASSWORD, "resume", true)
                            .get("graceSeconds")
                            .asInt())
                    .isEqualTo(1);
            client.reset();
            other.awaitOutput("did not come back", "login.resumeSeconds");
            other.awaitOutput("event: leave shared");
        }
    }
}
