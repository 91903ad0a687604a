package dev.lanyard.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.lanyard.api.Game;
import dev.lanyard.storage.database.Save;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/**
 * Players trade through a real gateway and the real parts of a game process, while processes die at any step, the power
 * fails, the disk fills, code is reloaded and the game is rewound. {@code -Dsimulation.histories} and {@code -Dsimulation.seed} choose others.
 */
class CrashSimulationTest {
    private static final int HISTORIES = Integer.getInteger("simulation.histories", 1000);
    private static final long FIRST_SEED = Long.getLong("simulation.seed", 1);
    private static final int STEPS = 160;
    private static final List<String> NAMES = List.of("ann", "bob", "cat", "dan");
    private static final Pattern SERIAL = Pattern.compile("\"lastSerial\":(\\d+),\"repeats\":(\\d+)");

    private static final Pattern FAIR_REFUSAL = Pattern.compile(
            "under way|being recovered|not being written|replaced meanwhile|goes back only|not in the journal");

    @TempDir
    static Path emptyFolder;

    private final Map<String, Integer> counts = new TreeMap<>();
    private final Set<String> refusals = new TreeSet<>();
    private Machine machine;
    private List<SimulatedClient> clients;
    private long world;
    private SimulatedGame checked;

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void goldIsConservedNothingSeenIsUndoneAndNoRequestTakesEffectTwice() throws IOException {
        Logger log = (Logger) LoggerFactory.getLogger("dev.lanyard");
        log.setLevel(HISTORIES == 1 ? Level.INFO : Level.OFF);
        try {
            for (long seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
                try {
                    live(seed);
                } catch (AssertionError | RuntimeException e) {
                    System.out.println(String.join("\n", machine.story));
                    throw new AssertionError(
                            "The history with seed " + seed + " has failed; its story is printed above.", e);
                }
            }
        } finally {
            log.setLevel(null);
            Market.onStep = () -> {};
            Market.exit = () -> {};
        }
        System.out.println(HISTORIES == 1 ? String.join("\n", machine.story) : HISTORIES + " histories: " + counts);
        if (HISTORIES >= 100) {
            assertThat(counts)
                    .containsKeys(
                            "death of GAME",
                            "death of POWER",
                            "death of EVERY_PROCESS",
                            "death of the gateway",
                            "full true",
                            "edit",
                            "rewound",
                            "restart");
            assertThat(counts.get("recovered")).isGreaterThan(2 * HISTORIES);
            assertThat(counts.get("answers checked")).isGreaterThan(10 * HISTORIES);
        }
    }

    private void live(long seed) throws IOException {
        RandomGenerator random = new SplittableRandom(seed);
        machine = new Machine(random, emptyFolder);
        machine.onPowerLoss = this::forgiveTheLastSecond;
        clients = NAMES.stream()
                .map(name -> new SimulatedClient(name, random.nextInt(4) != 0, machine))
                .toList();
        machine.onRewind = undone -> clients.forEach(client -> client.rewound(undone));
        world = 0;
        machine.deathsPerMille = random.nextInt(2, 20);
        for (int step = 0; step < STEPS; step++) {
            step(random);
            observe();
        }
        calmDown();
        // A loss of power may tear history that no recovery needs.
        boolean torn = machine.story.stream().anyMatch(line -> line.endsWith("death of POWER"));
        refusals.removeIf(text -> torn && text.contains("is missing"));
        assertThat(refusals).allMatch(FAIR_REFUSAL.asPredicate());
        refusals.clear();
        machine.story.stream()
                .map(line -> line.substring(line.indexOf(' ') + 1))
                .filter(what -> !NAMES.contains(what.substring(0, 3)))
                .forEach(what -> counts.merge(what, 1, Integer::sum));
        machine.gateway.close();
    }

    private void step(RandomGenerator random) throws IOException {
        int dice = random.nextInt(1000);
        if (machine.game == null && dice < 400) {
            machine.supervise();
        } else if (dice < 430) {
            // Each part keeps pace or lags by chance, so that any may be ahead of any other.
            for (int round = random.nextInt(3); round >= 0; round--) {
                for (int which = 0; which < Machine.TURNS; which++) {
                    for (int turns = 0; turns < 3 && random.nextInt(4) != 0 && machine.advance(which); turns++) {
                        observe();
                    }
                    observe();
                }
            }
        } else if (dice < 800) {
            clients.get(random.nextInt(NAMES.size()))
                    .act(NAMES.get(random.nextInt(NAMES.size())), random.nextInt(3) == 0);
        } else if (dice < 812) {
            rewind(random);
        } else if (dice < 972) {
            machine.pass(random.nextInt(1, 120));
        } else if (dice < 982) {
            machine.edit();
        } else if (dice < 987) {
            machine.killGateway();
        } else if (dice < 993) {
            machine.die(Machine.DEATHS.get(random.nextInt(Machine.DEATHS.size())));
        } else if (dice < 996) {
            machine.restart();
        } else {
            machine.setFull(true);
        }
        if (machine.disk.full && random.nextInt(15) == 0) {
            machine.setFull(false);
        }
    }

    /** By some time, or to any position, which may be one that an earlier rewind has undone. */
    private void rewind(RandomGenerator random) {
        SimulatedGame game = machine.game;
        if (game != null) {
            long[] end = {1};
            game.core.journal.with(journal -> end[0] += journal.position());
            long millis = random.nextInt(300);
            long position = random.nextLong(end[0]);
            boolean byTime = random.nextBoolean();
            machine.tell("rewind");
            var unused = game.rewind((rewinder, means) ->
                            byTime ? rewinder.by(millis, false, means) : rewinder.to(position, false, means))
                    .thenAccept(reply -> {
                        game.unpause();
                        if (machine.isAlive(game) && !reply.ok()) {
                            refusals.add(reply.text());
                        }
                    });
        }
    }

    private void observe() throws IOException {
        for (SimulatedClient client : clients) {
            client.read(world);
            if (machine.saves.full) {
                client.savesMayFail();
            }
        }
        assertThat(machine.saves.surplus()).as("gold made or lost in the saves").isZero();
        if (machine.game != null && machine.game.worldId() != world) {
            world = machine.game.worldId();
            checkSaves();
        } else if (machine.game != null && machine.game != checked) {
            checkWorld();
        }
        checked = machine.game;
    }

    /** What has left the gateway is read first, since it was seen before the power went. */
    private void forgiveTheLastSecond() {
        for (SimulatedClient client : clients) {
            assertDoesNotThrow(() -> client.read(world));
            client.forgetAfter(machine.nanos() - TimeUnit.SECONDS.toNanos(1));
        }
    }

    private void calmDown() throws IOException {
        machine.deathsPerMille = 0;
        machine.setFull(false);
        for (int round = 0, quiet = 0; quiet < 3; round++) {
            assertThat(round).as("rounds until all is quiet").isLessThan(200);
            SimulatedGame before = machine.game;
            machine.supervise();
            observe();
            boolean busy = machine.game != null
                    && machine.game.core.journal.processState().isPaused();
            if (busy) {
                machine.game.unpause();
            }
            for (int which = 0; which < Machine.TURNS; which++) {
                while (machine.advance(which)) {
                    busy = true;
                    observe();
                }
                observe();
            }
            boolean held = machine.game != null && machine.game.core.resumption.heldBefore() != null;
            if (held) {
                // It has died twice in one tick, which looks like the tick's fault.
                machine.game.retry();
            }
            quiet = busy || held || before == null || machine.game == null || machine.game.isHolding() ? 0 : quiet + 1;
            machine.pass(machine.game != null && machine.game.isHolding() ? 300 : 0);
        }
        checkWorld();
        checkSaves();
        clients.forEach(client -> client.checkAnswers(true));
    }

    private void checkWorld() {
        Game game = machine.game.world().game();
        List<String> diary = game.state(Market.Diary.class).lines;
        for (SimulatedClient client : clients) {
            client.seen.stream()
                    .filter(seen -> seen.world() == world && !client.isUndone(seen))
                    .forEach(seen -> {
                        assertThat(diary.size() > seen.line() ? diary.get(seen.line()) : "nothing")
                                .as("what a client has seen")
                                .isEqualTo(seen.text());
                        counts.merge("answers checked", 1, Integer::sum);
                    });
        }
        assertThat(diary.stream().map(line -> line.substring(0, line.lastIndexOf(' '))))
                .doesNotHaveDuplicates();
        assertThat(game.players())
                .allMatch(player -> ((Market.Purse) machine.game.world().savedData(player.id())).repeats == 0);
    }

    private void checkSaves() {
        for (SimulatedClient client : clients) {
            Matcher save = SERIAL.matcher(
                    machine.saves.onDisk(client.name).map(Save::data).orElse("\"lastSerial\":0,\"repeats\":0"));
            assertThat(save.find()).isTrue();
            assertThat(Integer.parseInt(save.group(1)))
                    .as("%s's acknowledged save", client.name)
                    .isGreaterThanOrEqualTo(client.kept());
            assertThat(save.group(2)).as("requests that took effect twice").isEqualTo("0");
        }
    }
}
