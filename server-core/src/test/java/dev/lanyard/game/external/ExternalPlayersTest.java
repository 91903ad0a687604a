package dev.lanyard.game.external;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.Login;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.login.GatewayEvents;
import dev.lanyard.game.login.Logins;
import dev.lanyard.game.login.LostSessions;
import dev.lanyard.game.login.ManualLoop;
import dev.lanyard.game.login.RecordingGateway;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.link.frames.Origin;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Store;
import dev.lanyard.wire.Codes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logins to an external game, whose part the test plays. */
class ExternalPlayersTest implements ExternalPlayers.Requests {
    private static final String IN = "{\"pid\":1,\"uid\":\"ann\",\"loginOrOut\":1}";
    private static final String OUT = "{\"pid\":1,\"uid\":\"ann\",\"loginOrOut\":2}";

    private final ManualLoop loop = new ManualLoop();
    private final RecordingGateway gateway = new RecordingGateway(1);
    private final List<String> published = new ArrayList<>();
    private boolean heard = true;
    private Store store;
    private ExternalPlayers players;
    private GatewayEvents events;

    @BeforeEach
    void start(@TempDir Path data) {
        Settings settings = Settings.DEFAULTS.with(Keys.MAX_PLAYERS, 1);
        store = new Store(data, settings, loop);
        players = new ExternalPlayers(this, store);
        Authenticator authenticator = new Authenticator(settings, store, loop);
        events = new GatewayEvents(
                players.sessions,
                new Logins(settings, authenticator, players.sessions, players, loop, loop),
                new LostSessions(players.sessions, settings, loop::nanos, loop::after));
    }

    @AfterEach
    void stop() {
        store.close();
    }

    @Override
    public CompletableFuture<Boolean> publish(int id, byte[] frame) {
        published.add(new String(frame, UTF_8));
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public boolean isHeard() {
        return heard;
    }

    private void begin(long session, String name, String password) {
        Login login = ExternalPlayers.asGuest(new Login(name, password, "its own", true, false, "", true));
        Origin origin = new Origin("192.168.1.7", true, false);
        events.logins().attempt(new Input.LoginAttempt(gateway.link, session, login, Frames.login(name, true), origin));
    }

    private void logIn(long session, String name) {
        begin(session, name, "");
        loop.settle(store);
    }

    private boolean answer(int code) {
        boolean taken = players.answered("ANN", new Frame(1, "answer".getBytes(UTF_8)), code);
        loop.settle(store);
        return taken;
    }

    private void tick(int times) {
        IntStream.range(0, times).forEach(tick -> players.tick());
        loop.settle(store);
    }

    private void rejoin() {
        events.rejoin(gateway.link, 1, Ticket.ofTestPlayer("ann"));
        loop.settle(store);
    }

    @Test
    void theGamesAnswerLetsAPlayerInAndItsNextFrameIsNoAnswer() {
        logIn(1, "ann");
        assertThat(published).containsExactly(IN);
        assertThat(gateway.take()).isEmpty();

        assertThat(answer(0)).isTrue();
        assertThat(answer(0)).isFalse();
        assertThat(gateway.take()).containsExactly("loginAnsweredWith 1 0 answer");
        assertThat(gateway.ticket(1).resumable()).isFalse();
    }

    @Test
    void aLoginHoldsItsNameAndPlaceUntilTheGameRefusesItAndThenNeedsNoLogout() {
        logIn(1, "ann");
        logIn(2, "Ann");
        logIn(3, "bob");
        assertThat(gateway.reply(2).code()).isEqualTo(Codes.NAME_IN_USE);
        assertThat(gateway.reply(3).reason()).contains("full");

        answer(1002);
        assertThat(gateway.take()).endsWith("loginAnsweredWith 1 1002 answer");
        logIn(4, "ann");
        assertThat(published).containsExactly(IN, IN);
    }

    @Test
    void thePasswordOfALanyardAccountTakesNoSessionOver() {
        logIn(1, "ann");
        answer(0);
        store.accounts.register(
                "ann",
                new Authenticator(Settings.DEFAULTS, store, loop).hash("secret").join());
        begin(2, "ann", "secret");
        while (gateway.reply(2) == null && published.size() == 1) {
            loop.step();
        }
        assertThat(published).containsExactly(IN);
        assertThat(gateway.reply(2).code()).isEqualTo(Codes.NAME_IN_USE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLoginWaitsUntilTheLogoutBeforeItIsAnsweredOrASecondHasPassed(boolean answered) {
        logIn(1, "ann");
        answer(0);
        events.leave(gateway.link, 1);
        logIn(2, "ann");
        tick(RedisBus.TICKS_PER_SECOND);
        assertThat(published).containsExactly(IN, OUT);

        if (answered) {
            assertThat(answer(0)).isTrue();
        } else {
            tick(1);
        }
        assertThat(published).containsExactly(IN, OUT, IN);
        assertThat(gateway.take()).containsExactly("loginAnsweredWith 1 0 answer", "left 1");
    }

    @Test
    void aLogoutWaitsForTheGameToListen() {
        logIn(1, "ann");
        answer(0);
        heard = false;
        events.gone(gateway.link);
        tick(100);
        assertThat(published).containsExactly(IN);

        heard = true;
        tick(1);
        assertThat(published).containsExactly(IN, OUT);
    }

    @Test
    void aLoginThatHasNoAnswerAfterTenSecondsIsRefusedAndLoggedOut() {
        logIn(1, "ann");
        tick(10 * RedisBus.TICKS_PER_SECOND);
        assertThat(gateway.take()).isEmpty();
        tick(1);
        assertThat(gateway.reply(1).reason()).isEqualTo("The game did not answer the login within 10 s.");
        assertThat(published).containsExactly(IN, OUT);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBrokenLinkEndsOnlyALoginThatHasNoAnswer(boolean answered) {
        logIn(1, "ann");
        if (answered) {
            answer(0);
        }
        gateway.link.close();
        events.broken(gateway.link);
        assertThat(published).isEqualTo(answered ? List.of(IN) : List.of(IN, OUT));
    }

    @ParameterizedTest
    @CsvSource({"0, rejoined 1 true", "1002, kick 1 9101 The game has restarted. Log in again."})
    void aNewGameDecidesWhoRejoins(int code, String outcome) {
        rejoin();
        answer(code);
        assertThat(published).containsExactly(IN);
        assertThat(gateway.take()).containsExactly(outcome);
        assertThat(players.sessions.count()).isEqualTo(code == 0 ? 1 : 0);
    }

    @Test
    void aGameThatIsStoppingHearsOfNoMoreLogins() {
        begin(1, "ann", "");
        players.stop();
        loop.settle(store);
        assertThat(published).isEmpty();
        assertThat(players.isEmpty()).isTrue();
    }
}
