package dev.lanyard.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Status;
import dev.lanyard.fixtures.parlour.Cards;
import dev.lanyard.harness.Mono;
import dev.lanyard.harness.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests, rooms and views in the C# and JavaScript clients, against real servers. Each test has one of each. */
@ParameterizedClass(name = "JSON: {0}")
@ValueSource(booleans = {true, false})
final class ParlourIT {
    /** Give others with -Dparlour.seed and -Dparlour.steps. */
    private static final long SEED = Long.getLong("parlour.seed", 20_270_102);

    private static final int STEPS = Integer.getInteger("parlour.steps", 150);

    private static ParlourServer jsonServer;
    private static ParlourServer protobufServer;
    private static Mono program;

    private final ParlourServer server;
    private final List<ParlourPlayer> guests = new ArrayList<>();

    ParlourIT(boolean json) {
        server = json ? jsonServer : protobufServer;
    }

    @BeforeAll
    static void serve(@TempDir Path folder) throws IOException {
        jsonServer = ParlourServer.start(true, folder.resolve("text"));
        protobufServer = ParlourServer.start(false, folder.resolve("binary"));
        program = Mono.compile(
                folder,
                jsonServer.generated(),
                Programs.ROOT.resolve("clients/test/csharp/Commands.cs"),
                Programs.ROOT.resolve("clients/test/csharp/mirror"));
    }

    @AfterAll
    static void stop() {
        Stream.of(jsonServer, protobufServer)
                .filter(Objects::nonNull)
                .forEach(started -> started.process().close());
    }

    @BeforeEach
    void logIn() throws Exception {
        guests.add(new ParlourPlayer(server, program));
        guests.add(new ParlourPlayer(server, null));
        for (ParlourPlayer guest : guests) {
            guest.puppet.expect("loggedIn");
        }
    }

    @AfterEach
    void leave() throws IOException {
        server.process().execute(new Command.Resume());
        for (ParlourPlayer guest : guests) {
            guest.close();
        }
    }

    private ParlourPlayer other(ParlourPlayer guest) {
        return guests.get(1 - guests.indexOf(guest));
    }

    @Test
    void aViewOfSeveralMegabytesArrivesInPartsAndIsPatchedAfterwards() throws Exception {
        for (ParlourPlayer guest : guests) {
            guest.run("list", "Parlour");
            guest.run("create", "large");
            guest.run("order", "bulk");
            guest.drop();
            guest.resume();
            // What is left is small enough to compare, and came in different parts.
            guest.run("order", "thin");
            guest.assertInStep("after a view in parts");
            guest.run("leave");
        }
    }

    @Test
    void copiesEqualTheServersViewsWhateverHappensAndNobodyIsSentAnothersHand() throws Exception {
        Random random = new Random(SEED);
        for (ParlourPlayer guest : guests) {
            guest.run("list", "Parlour");
            guest.run("joinOrCreate", "together");
        }
        List<Integer> choices = IntStream.range(0, STEPS)
                .map(step -> step % 50)
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(choices, random);
        for (int step = 0; step < STEPS; step++) {
            ParlourPlayer guest = guests.get(random.nextInt(2));
            String shuffle = "shuffle " + random.nextLong();
            int choice = choices.get(step);
            switch (choice) {
                case 0 -> guest.run("leave");
                case 1 -> guest.run(random.nextBoolean() ? "create" : "createPrivate", "apart");
                case 2, 3, 4, 5, 6 -> guest.run("joinOrCreate", "together");
                case 7, 8, 9 -> {
                    // These patches are lost on the way, and the next are not sent.
                    guest.cable.silence();
                    other(guest).run("order", shuffle);
                    guest.drop();
                    other(guest).run("order", choice == 7 ? "evict " + guest.name : "shuffle " + step);
                    guest.resume();
                }
                case 10 ->
                    assertThat(server.process().execute(new Command.Reload()).ok())
                            .isTrue();
                default -> guest.run("order", shuffle);
            }
            for (ParlourPlayer each : guests) {
                each.assertInStep("after step " + step + " (choice " + choice + ") of seed " + SEED);
            }
        }
        for (ParlourPlayer guest : guests) {
            assertThat(guest.cable.overheard())
                    .contains(Cards.secretOf(guest.name))
                    .doesNotContain(Cards.secretOf(other(guest).name));
        }
    }

    @Test
    void onlyWhatDiffersIsReportedAndTheRestIsSharedEvenAfterADropOrAReload() throws Exception {
        for (ParlourPlayer guest : guests) {
            guest.run("list", "Parlour");
            guest.run("joinOrCreate", "crowded");
        }
        for (ParlourPlayer guest : guests) {
            guest.run("order", "fill 1000");
            guest.run("order", "remove __proto__");
            events(guest);
            guest.run("order", "put t7");
            assertEvents(guest, "~things.t7");
            assertThat(guest.puppet.tell("rebuilt").expect("rebuilt ")).isEqualTo(server.json() ? "1" : "0");

            guest.drop();
            for (String order : List.of("put t8", "remove t9", "put __proto__")) {
                other(guest).run("order", order);
            }
            guest.resume();
            assertEvents(guest, "+things.__proto__ -things.t9 ~things.t8");

            server.process().execute(new Command.Reload());
            assertEvents(guest, "");
        }
    }

    /** Only in JSON do the test's clients look into a view. */
    private void assertEvents(ParlourPlayer guest, String expected) throws Exception {
        assertThat(events(guest)).isEqualTo(server.json() ? expected : "");
    }

    private static String events(ParlourPlayer guest) throws Exception {
        guest.assertInStep("in a crowded room");
        return guest.puppet.tell("events").expect("events ");
    }

    @Test
    void theServerKnowsEachClientsBuildAndThatItsGeneratedMessagesAreTheGames() throws Exception {
        ParlourServer stale = new ParlourServer(server.json(), server.process(), server.generated(), "0ld");
        // The JSON game's C# has its hash compiled in.
        ParlourPlayer outdated = new ParlourPlayer(stale, server.json() ? null : program);
        guests.add(outdated);
        outdated.puppet.expect("loggedIn");

        Predicate<PlayerStatus> isGuest = player -> guests.stream().anyMatch(guest -> guest.name.equals(player.name()));
        Status status = server.process()
                .awaitStatus(now -> now.players().stream()
                                .filter(isGuest)
                                .filter(player -> player.standing().build().equals("test 1"))
                                .count()
                        == 3);

        assertThat(status.players())
                .filteredOn(player -> player.standing().outdated())
                .extracting(PlayerStatus::name)
                .containsExactly(outdated.name);
    }

    @Test
    void roomsAreJoinedByPropertiesIdOrCodeAndListedUntilThatIsStopped() throws Exception {
        for (ParlourPlayer host : guests) {
            ParlourPlayer friend = other(host);
            String[] hidden = host.run("createPrivate", "汉 mode").split(":1/3:汉 mode ", 2);
            assertThat(friend.run("list", "Parlour")).doesNotContain(hidden[0] + ":");
            friend.puppet.tell("join", hidden[0]).expect("failed 1004 ");
            assertThat(friend.run("join", hidden[1])).isEqualTo(hidden[0] + ":2/3:汉 mode " + hidden[1]);

            String open = host.run("create", "open").split(":", 2)[0];
            assertThat(friend.run("join", open)).isEqualTo(open + ":2/3:open ");
            assertThat(friend.run("joinOrCreate", "other")).doesNotStartWith(open + ":");
            assertThat(friend.run("joinOrCreate", "open")).startsWith(open + ":");
            friend.assertInStep("with a list");

            friend.puppet.tell("stopListing");
            assertThat(friend.run("leave")).startsWith("none");
            assertThat(friend.run("compare")).endsWith("\tnone\tnone\tnone\ttrue");
            friend.puppet.tell("list", "Cellar").expect("failed 1004 ");
        }
    }

    @Test
    void answersReachTheirOwnCallersInWhateverOrderTheyCome() throws Exception {
        for (ParlourPlayer guest : guests) {
            Puppet puppet = guest.puppet.tell("ask", "hold first").tell("ask", "hold second");
            puppet.tell("ask", "refuse").expect("failed 2500 Not today.");
            assertThat(guest.run("ask", "echo third")).isEqualTo("third");
            other(guest).run("order", "release");
            puppet.expect("done second");
            puppet.expect("done first");

            assertThat(puppet.tell("ask", "wait").expect("failed -3 ")).contains("no reply", "player.reply");
            // A reply that its caller does not take is an ordinary message.
            assertThat(twoEvents(puppet.tell("askWrongly", "echo odd")))
                    .satisfiesExactly(
                            failure ->
                                    assertThat(failure).startsWith("failed -3 ").contains("message 11", "player.reply"),
                            message -> assertThat(message).isEqualTo("heard odd"));
            assertThat(twoEvents(puppet.tell("order", "echo extra"))).containsExactly("done echo extra", "heard extra");
            answerLate(guest, "release").expect("heard late");
            answerLate(guest, "reject").expect("refused 2501");
        }
    }

    private Puppet answerLate(ParlourPlayer guest, String order) throws Exception {
        guest.puppet.tell("timeout", "50").tell("ask", "hold late").expect("failed -2 ");
        guest.puppet.tell("timeout", "60000");
        guest.run("order", "wait");
        other(guest).run("order", order);
        return guest.puppet;
    }

    private static List<String> twoEvents(Puppet puppet) throws InterruptedException {
        return Stream.of(puppet.expect(""), puppet.expect("")).sorted().toList();
    }

    @Test
    void aClientsViewsHaveChangedByTheTimeItsRequestReturns() throws Exception {
        for (ParlourPlayer guest : guests) {
            guest.run("joinOrCreate", "prompt " + guest.name);
            assertThat(guest.run("changes", "put t1")).isEqualTo("true");
        }
    }

    @Test
    void aClientsClockRunsAndStandsStillWithTheGames() throws Exception {
        server.process().execute(new Command.Pause());
        long now = new ObjectMapper()
                .readTree(server.process().execute(new Command.State()).text())
                .get("now")
                .asLong();
        for (ParlourPlayer guest : guests) {
            guest.puppet.tell("whenTimeIs", "" + now).expect("on time");
        }
        server.process().execute(new Command.Resume());
        for (ParlourPlayer guest : guests) {
            guest.puppet.tell("whenTimePasses", "" + (now + 100)).expect("past");
        }
    }

    @Test
    void aPauseStopsTheTimeoutWhileTheGatewayRefusesWhatItCannotHold() throws Exception {
        server.process().execute(new Command.Pause());
        for (ParlourPlayer guest : guests) {
            Puppet puppet = guest.puppet.tell("whenPaused");
            puppet.expect("paused");
            puppet.tell("timeout", "50").tell("ask", "hold for good").tell("timeout", "60000");
            for (int held = 1; held < ParlourServer.HELD_REQUESTS; held++) {
                puppet.tell("ask", "echo " + held);
            }
            puppet.tell("ask", "echo one too many").expect("failed 9004 ");
            puppet.tell("after", "200").expect("elapsed");
        }
        server.process().execute(new Command.Resume());
        for (ParlourPlayer guest : guests) {
            List<String> outcomes = new ArrayList<>();
            while (outcomes.size() < ParlourServer.HELD_REQUESTS) {
                outcomes.add(guest.puppet.expect(""));
            }
            assertThat(outcomes).containsOnlyOnce("done 1", "done 19", "failed -2 The game did not answer in time.");
        }
    }

    @Test
    void openRequestsFailAtADropARestartAndADisconnectAndTheListComesBackByItself() throws Exception {
        for (ParlourPlayer guest : guests) {
            guest.run("list", "Parlour");
            guest.run("joinOrCreate", "doomed");
            hold(guest).cable.unplug();
            assertThat(twoEvents(guest.puppet))
                    .satisfiesExactly(
                            drop -> assertThat(drop).isEqualTo("dropped"),
                            failure -> assertThat(failure).startsWith("failed -1 "));
            guest.puppet.tell("ask", "echo unsent").expect("failed -1 The request was not sent");
            guest.resume();
            hold(guest);
        }
        ParlourPlayer absent = new ParlourPlayer(server, server.json() ? program : null);
        guests.add(absent);
        absent.puppet.expect("loggedIn");
        absent.run("list", "Parlour");
        absent.run("joinOrCreate", "doomed");
        absent.drop();

        server.process().execute(new Command.Restart(false));

        for (ParlourPlayer guest : guests.subList(0, 2)) {
            guest.puppet.expect("failed 9106 ");
            guest.assertInStep("after a restart");
        }
        absent.resume();
        absent.assertInStep("after a restart that it missed");
        guests.get(0).run("create", "new");
        for (ParlourPlayer guest : guests) {
            guest.assertInStep("with a room to list");
            hold(guest).puppet.tell("disconnect").expect("failed -1 The client disconnected.");
        }
    }

    private static ParlourPlayer hold(ParlourPlayer guest) throws Exception {
        guest.puppet.tell("ask", "hold on");
        guest.run("order", "wait");
        return guest;
    }
}
