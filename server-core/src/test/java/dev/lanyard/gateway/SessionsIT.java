package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.fixtures.playground.Playground.HEARD;
import static dev.lanyard.fixtures.playground.Playground.REFUSE;
import static dev.lanyard.fixtures.playground.Playground.SHOUT;
import static dev.lanyard.fixtures.playground.Playground.SQUARE;
import static dev.lanyard.fixtures.playground.Playground.THROW;
import static dev.lanyard.fixtures.playground.Playground.WHISPER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Requests;
import dev.lanyard.admin.Status;
import dev.lanyard.harness.WireClient;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@MethodSource(Dialects.ALL)
class SessionsIT extends SharedServer {
    @Test
    void onlyHeartbeatsAndLoginsAreAcceptedBeforeLogin() {
        WireClient client = connect();
        assertThat(code(client.call(ECHO))).isEqualTo(2002);
        assertThat(code(client.call(1, "loginOrOut", 2))).isEqualTo(2002);
    }

    @Test
    void framesRightBehindALoginWaitForItsResult() {
        WireClient ann = connect();
        ann.write(ann.bytes(1, "uid", "ann", "loginOrOut", 1), ann.bytes(ECHO, "n", 1));
        assertThat(ann.next().get("pid").asInt()).isEqualTo(1);
        assertThat(ann.next().get("from").asText()).isEqualTo("ann");

        WireClient impostor = connect();
        impostor.write(impostor.bytes(1, "uid", "ann", "loginOrOut", 1), impostor.bytes(ECHO));
        assertThat(code(impostor.next())).isEqualTo(1001);
        assertThat(code(impostor.next())).isEqualTo(2002);
    }

    @Test
    void aRefusedSecondLoginThatDisconnectsLeavesTheFirstUntouched() {
        WireClient first = login("Zoë");
        WireClient second = connect();
        assertThat(code(second.login(" ZOE\u0308 "))).isEqualTo(1001);
        second.close();
        server.awaitStatus(status -> status.players().size() == 1);

        login("bob").send(WHISPER, "to", List.of("zoë"), "text", "still there?");
        assertThat(first.next(HEARD).get("text").asText()).isEqualTo("still there?");
        assertThat(first.call(ECHO).get("from").asText()).isEqualTo("Zoë");
    }

    @Test
    void aLoginWithTheSessionsTokenTakesOverAndTheOldConnectionIsToldWhy() {
        WireClient old = connect();
        String token = old.login("ann").get("token").asText();
        WireClient fresh = connect();
        assertThat(code(fresh.login("ann", "token", "a guess"))).isEqualTo(1001);
        assertThat(code(fresh.login("ann", "token", token))).isZero();

        assertThat(reason(old.notice(9101))).contains("somewhere else");
        assertThat(old.nextText()).isNull();
        assertThat(code(fresh.call(ECHO))).isZero();
        assertThat(server.output()).doesNotContain(token);
    }

    @Test
    void afterALogoutTheConnectionLogsInAgainAndAllOfItStaysInOrder() {
        WireClient client = login("ann");
        client.write(
                client.bytes(ECHO),
                client.bytes(1, "loginOrOut", 2),
                client.bytes(ECHO),
                client.bytes(1, "uid", "bob", "loginOrOut", 1),
                client.bytes(ECHO));
        assertThat(client.next().get("from").asText()).isEqualTo("ann");
        JsonNode logout = client.next();
        assertThat(List.of(logout.get("pid").asInt(), code(logout))).containsExactly(1, 0);
        assertThat(code(client.next())).isEqualTo(2002);
        assertThat(code(client.next())).isZero();
        assertThat(client.next().get("from").asText()).isEqualTo("bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "   ", "123456789012345678901234567890123", "a\u001b[31m", "two\nlines", "\u200b"})
    void aNameThatBreaksTheRulesIsRefusedWithTheRule(String name) {
        JsonNode reply = connect().login(name);
        assertThat(code(reply)).isEqualTo(1002);
        assertThat(reason(reply)).startsWith("A name");
    }

    @Test
    void aRequestActsAsItsSenderWhateverItClaims() {
        login("bob");
        WireClient ann = login("ann");
        assertThat((dialect.isJson() ? ann.call(ECHO, "uid", "bob") : ann.call(ECHO))
                        .get("from")
                        .asText())
                .isEqualTo("ann");
        assertThat(code(ann.call(-1))).isEqualTo(9001);
        assertThat(code(ann.call(1, "uid", "bob", "loginOrOut", 2))).isZero();
        assertThat(server.status().players()).extracting(PlayerStatus::name).containsExactly("bob", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"__KICK__", "a\"b", "名前😀", "{}%s\\"})
    void namesAndChatStayText(String name) {
        WireClient listener = login("listener");
        WireClient speaker = login(name);
        String line = name + "\u001b[2J\r\n\r\n{\"pid\":-1}";
        speaker.send(SHOUT, "text", line);
        JsonNode heard = listener.next();
        assertThat(heard.get("from").asText()).isEqualTo(name);
        assertThat(heard.get("text").asText()).isEqualTo(line);
        assertThat(code(speaker.call(ECHO))).isZero();
        awaitOutput(name + " logged in");
    }

    @Test
    void aResetConnectionLeavesAndItsNameIsFreeAtOnce() {
        for (int round = 0; round < 50; round++) {
            WireClient next = connect();
            WireClient crashing = login("fragile");
            crashing.reset();
            assertThat(code(next.login("fragile"))).isZero();
            assertThat(code(next.call(1, "loginOrOut", 2))).isZero();
        }
        awaitOutput("farewell fragile");
        awaitOutput("fragile", "disconnected: the connection was lost");
    }

    @Test
    void anEmptyListIsNobodyAndEveryoneIsThoseLoggedIn() {
        WireClient stranger = connect();
        WireClient bob = login("bob");
        WireClient ann = login("ann");
        ann.send(WHISPER, "text", "to nobody");
        ann.send(SHOUT, "text", "to all");

        assertThat(ann.next().get("text").asText()).isEqualTo("to all");
        assertThat(bob.next().get("text").asText()).isEqualTo("to all");
        stranger.send(0);
        assertThat(stranger.next().get("pid").asInt()).isZero();
    }

    @Test
    void everyRequestHasAnOutcomeThatIsCounted() {
        Requests before = server.status().requests();
        server.execute(new Command.ResetCounters());
        WireClient ann = login("ann");
        assertThat(code(ann.call(THROW))).isEqualTo(9003);
        assertThat(code(ann.call(THROW))).isEqualTo(9003);
        assertThat(code(ann.call(REFUSE))).isEqualTo(2500);
        assertThat(code(ann.call(777))).isEqualTo(9001);
        assertThat(ann.call(SQUARE, "n", 12).get("n").asInt()).isEqualTo(144);

        Status status = server.status();
        assertThat(status.requests())
                .isEqualTo(new Requests(
                        before.received() + 5, before.handled() + 1, before.refused() + 2, before.failed() + 2, 0));
        assertThat(status.unknownIds()).isEqualTo(Map.of(777, 1L));
        assertThat(status.errors()).singleElement().satisfies(error -> {
            assertThat(error.count()).isEqualTo(2);
            assertThat(error.stack()).contains("Playground.fail");
        });
        assertThat(status.controllers())
                .filteredOn(handler -> handler.id() == THROW || handler.id() == REFUSE)
                .extracting(handler -> List.of(handler.hits(), handler.refused(), handler.errors()))
                .containsExactly(List.of(2L, 0L, 2L), List.of(1L, 1L, 0L));
        assertThat(status.loop().threads())
                .hasSize(3)
                .allMatch(thread -> thread.messages() > 0 && thread.busyNanos() > 0);
    }

    @Test
    void theHostCanAnnounceAndKick() {
        WireClient ann = login("ann");
        assertThat(server.execute(new Command.Say(null, "Pizza is here")).ok()).isTrue();
        assertThat(reason(ann.notice(9107))).isEqualTo("Pizza is here");
        assertThat(server.execute(new Command.Kick("nobody", "")).ok()).isFalse();
        assertThat(server.execute(new Command.Kick("ANN", "Bye")).ok()).isTrue();
        assertThat(reason(ann.notice(9101))).isEqualTo("Bye");
        assertThat(ann.nextText()).isNull();
        login("ann");
    }
}
