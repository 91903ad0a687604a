package dev.lanyard.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.Past.Moment;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.JournalDisk;
import dev.lanyard.engine.journal.JournalSegments;
import dev.lanyard.engine.replay.ChangeSearch;
import dev.lanyard.engine.replay.Cursor;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.WorldTree;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.game.journal.GameJournal;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** Looks into the journals of games that are played, reloaded, rewound and killed by chance. {@code -Dseeking.histories} tries more. */
class SeekingTest {
    private static final int HISTORIES = Integer.getInteger("seeking.histories", 15);
    private static final int STEPS = 150;
    private static final int SNAPSHOT_EVERY = 3;
    private static final List<String> NAMES = List.of("ann", "bob", "cat");
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    static Path emptyFolder;

    private final Map<String, Integer> counts = new TreeMap<>();

    /** What the live game had when each of these positions was its journal's last. */
    private final NavigableMap<Long, JsonNode> live = new TreeMap<>();

    private Machine machine;
    private RandomGenerator random;
    private long journal;
    private long observed;
    private PastIndex index;
    private Cursor cursor;

    @Test
    void seekingToAnyEventFromEitherSideGivesTheStateThatTheLiveGameHadThere() throws IOException {
        Logger log = (Logger) LoggerFactory.getLogger("dev.lanyard");
        log.setLevel(Level.OFF);
        try {
            for (long seed = 1; seed <= HISTORIES; seed++) {
                try {
                    play(seed);
                } catch (AssertionError | RuntimeException e) {
                    throw new AssertionError("The history with seed " + seed + " has failed.", e);
                }
            }
        } finally {
            log.setLevel(null);
            Market.onStep = () -> {};
            Market.exit = () -> {};
        }
        System.out.println(counts);
        assertThat(counts).containsKeys("RELOAD", "REWIND", "CRASH", "JOIN", "changes");
        // A turn of the loop may run several events, such as everyone's drop, and is seen only from its end.
        assertThat(counts.get("states seen live")).isGreaterThan(counts.get("states") * 8 / 10);
    }

    private void play(long seed) throws IOException {
        random = new SplittableRandom(seed);
        machine = new Machine(random, emptyFolder);
        machine.onPowerLoss = () -> index = null;
        journal = 0;
        List<SimulatedClient> clients = NAMES.stream()
                .map(name -> new SimulatedClient(name, true, machine))
                .toList();
        machine.onRewind = undone -> clients.forEach(client -> client.rewound(undone));
        machine.deathsPerMille = 3;
        for (int step = 1; step <= STEPS; step++) {
            int dice = random.nextInt(100);
            if (dice < 55) {
                clients.get(random.nextInt(NAMES.size())).act(NAMES.get(random.nextInt(NAMES.size())), false);
            } else if (dice < 58) {
                rewind();
            } else if (dice < 95) {
                machine.pass(random.nextInt(1, 90));
            } else if (dice < 98) {
                machine.edit();
            } else {
                machine.die(Machine.Death.GAME);
            }
            settle();
            for (SimulatedClient client : clients) {
                client.read(machine.game.worldId());
            }
            if (step % 50 == 0) {
                check();
            }
        }
        machine.gateway.close();
    }

    private void rewind() {
        SimulatedGame game = machine.game;
        long millis = random.nextInt(300);
        if (game != null) {
            var unused = game.rewind((rewinder, means) -> rewinder.by(millis, false, means))
                    .thenRun(game::unpause);
        }
    }

    /** The loop gets a turn after every other step, so that most of its turns have one event. */
    private void settle() throws IOException {
        for (boolean busy = true; busy || machine.game == null; ) {
            machine.supervise();
            busy = false;
            for (int which = 0; which < Machine.TURNS; which++) {
                busy |= machine.advance(which);
                observe();
                busy |= machine.advance(2);
                observe();
            }
        }
    }

    private void observe() throws IOException {
        if (machine.game == null) {
            return;
        }
        GameJournal written = machine.game.core.journal;
        written.seal();
        long[] end = {0};
        written.with(current -> end[0] = current.position());
        if (index != null && written.number() == journal && end[0] == observed) {
            return;
        }
        observed = end[0];
        if (written.number() != journal || index == null) {
            // A loss of power takes events back, and their positions are used again.
            live.clear();
            journal = written.number();
            index = new PastIndex(new JournalSegments(currentDisk(), journal));
            cursor = new Cursor(index, this::build, SNAPSHOT_EVERY);
        }
        index.refresh();
        live.put(
                index.last().position(),
                comparable(Documents.describe(Snapshot.of(machine.game.world(), Purpose.DISPLAY, notes -> {}))));
    }

    /** Each death leaves the machine another. */
    private JournalDisk currentDisk() {
        return (JournalDisk) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {JournalDisk.class},
                (proxy, method, arguments) -> method.invoke(machine.disk, arguments));
    }

    private GameDefinition build(String id) {
        return machine.builds.open(id).definition();
    }

    /** A live world's clock runs on between events, and which views a client has is not the game's state. */
    private static JsonNode comparable(String state) throws IOException {
        ObjectNode tree = (ObjectNode) JSON.readTree(state);
        tree.get("players").forEach(player -> ((ObjectNode) player).remove("views"));
        return tree.remove(List.of("now", "date"));
    }

    private void check() throws IOException {
        index.refresh();
        NavigableMap<Long, JsonNode> forwards = new TreeMap<>();
        Cursor plain = new Cursor(index, this::build);
        for (Moment at = index.first();
                !forwards.containsKey(at.position());
                at = index.step(at.position(), Past.Step.EVENT, 1)) {
            forwards.put(at.position(), comparable(plain.state(at.position())));
            assertThat(plain.worldAt(at.position()).now()).isEqualTo(at.gameMillis());
            assertThat(plain.differenceBefore(at.position())).isNull();
        }
        for (Map.Entry<Long, JsonNode> seen :
                live.tailMap(index.first().position()).entrySet()) {
            assertThat(forwards.floorEntry(seen.getKey()).getValue())
                    .as("forwards to %s", seen.getKey())
                    .isEqualTo(seen.getValue());
        }
        Set<JsonNode> states = new HashSet<>(forwards.values());
        counts.merge("states", states.size(), Integer::sum);
        states.retainAll(new HashSet<>(live.values()));
        counts.merge("states seen live", states.size(), Integer::sum);

        long at = forwards.lastKey();
        for (long position : forwards.descendingKeySet()) {
            assertThat(at).isEqualTo(position);
            assertThat(comparable(cursor.state(at))).as("backwards to %s", at).isEqualTo(forwards.get(at));
            at = index.step(at, Past.Step.EVENT, -1).position();
        }
        List<Long> positions = List.copyOf(forwards.keySet());
        for (int jump = 0; jump < 30; jump++) {
            long position = positions.get(random.nextInt(positions.size()));
            assertThat(comparable(cursor.state(position)))
                    .as("a jump to %s", position)
                    .isEqualTo(forwards.get(position));
        }
        index.marks().forEach(mark -> counts.merge(mark.kind().name(), 1, Integer::sum));
        checkChanges(forwards);
    }

    /** The changes that a search finds lead from each state to the next. */
    private void checkChanges(NavigableMap<Long, JsonNode> states) {
        Deque<Past.ValueChange> changes = new ArrayDeque<>();
        ChangeSearch search = new ChangeSearch(index, this::build, "Players/*/Purse/gold", "");
        for (List<Past.ValueChange> found; (found = search.next()) != null; ) {
            changes.addAll(found);
        }
        counts.merge("changes", changes.size(), Integer::sum);
        Map<String, String> gold = goldIn(states.firstEntry().getValue());
        states.forEach((position, state) -> {
            while (!changes.isEmpty() && changes.peek().at().position() <= position) {
                Past.ValueChange change = changes.remove();
                assertThat(gold.get(change.path())).isEqualTo(change.before());
                gold.compute(change.path(), (path, before) -> change.after());
            }
            assertThat(gold).as("the gold at %s", position).isEqualTo(goldIn(state));
        });
    }

    private static Map<String, String> goldIn(JsonNode state) {
        Map<String, String> gold = new HashMap<>();
        WorldTree.of(state.deepCopy())
                .get("Players")
                .properties()
                .forEach(player -> gold.put(
                        "Players/" + player.getKey() + "/Purse/gold",
                        player.getValue().at("/Purse/gold").toString()));
        return gold;
    }
}
