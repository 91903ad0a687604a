package dev.lanyard.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Status;
import dev.lanyard.fixtures.gym.Gym;
import dev.lanyard.harness.Programs;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.soak.CallCounts.Count;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** A server and its bots, and what can be done to them. Growth is noted, so that a long run shows all of it. */
final class Soak implements AutoCloseable {
    private static final List<Role> ROLES = List.of(Role.GATEWAY, Role.GAME, Role.SUPERVISOR);
    private static final Path GYM =
            Programs.ROOT.resolve("server-core/src/test/java/dev/lanyard/fixtures/gym/Gym.java");

    private static final int HELD_MB = 2;
    private static final int TOIL_MILLIS = 4;
    private static final int OVERLOAD = 10;

    private static final int WINDOW_MB = 4;

    private static final int SECOND_LOOKS = 10;

    private final CallCounts counts = new CallCounts();
    private final List<String> findings = new ArrayList<>();

    /** In a package of its own, or the class on the tests' class path would be run in its place. */
    private final String source = Files.readString(GYM).replace(Gym.class.getPackageName(), "gym");

    private final Path sourceFile;
    private final ServeProcess server;
    private final Crowd crowd;

    /** Stays out of the churn, to see what a kill and a reload do. */
    private final Athlete witness;

    private int edition;

    Soak(Path folder) throws IOException {
        sourceFile =
                Files.createDirectories(folder.resolve("src/main/java/gym")).resolve("Gym.java");
        Files.writeString(sourceFile, source);
        server = ServeProcess.of(folder.toString())
                .childOption("-Dio.netty.leakDetection.level=paranoid")
                // Every buffer is still tracked, but without a stack trace for each byte that is read from it.
                .childOption("-Dio.netty.leakDetection.acquireAndReleaseOnly=true")
                .childOption("-Xmx256m")
                .childOption(String.join(" ", Vitals.OPTIONS))
                .adjust(builder -> builder.command().addAll(1, Vitals.OPTIONS))
                .set("network.discovery", false)
                .set("debug.reloadOnSave", false)
                .set("limits.heldMb", HELD_MB)
                .set("limits.writeBufferKb", Athlete.WRITE_BUFFER_KB)
                // A loaded machine must not run into these. The bots are silent while the server is measured.
                .set("limits.idleSeconds", 600)
                .set("limits.stalledSeconds", 600)
                .set("game.watchdogMillis", 60_000)
                .set("shutdown.gameSeconds", 60)
                .start();
        crowd = new Crowd(server.port(), counts);
        witness = new Athlete(Crowd.SIZE, server.port(), counts);
    }

    void logIn() {
        witness.logIn();
        crowd.all(athlete -> {
            Thread.sleep(2L * athlete.number()); // Windows and macOS queue fewer connections than there are bots.
            athlete.logIn();
        });
    }

    /** Has the bots play until the given time, or until a kill, if asked for, and a reload are over. */
    void round(long endNanos, boolean kill) throws IOException, InterruptedException {
        AtomicBoolean playing = new AtomicBoolean(true);
        int slowReaders = edition % 50;
        CompletableFuture<Void> play = crowd.start(athlete -> {
            if (athlete.number() % 50 == slowReaders) {
                athlete.readSlowly(athlete.number() % 100 < 50);
            }
            athlete.play(playing::get);
        });
        try {
            TimeUnit.NANOSECONDS.sleep((endNanos - System.nanoTime()) / 4);
            if (kill) {
                server.killAndAwaitRestart(Role.GAME, witness::jamTheGame);
                witness.settle();
            }
            reload();
            TimeUnit.NANOSECONDS.sleep(endNanos - System.nanoTime());
        } finally {
            playing.set(false);
        }
        play.join();
        checkCounters();
    }

    private void reload() throws IOException {
        Files.writeString(sourceFile, source.replace("EDITION = 0", "EDITION = " + ++edition));
        Reply reply = server.execute(new Command.Reload());
        assertThat(reply.ok()).as(reply.text()).isTrue();
        assertThat(witness.lift()).as("the edition that answers").isEqualTo(edition);
    }

    private void checkCounters() {
        // An orphan may still be under way, and a gateway that is slow to report is shown with its last figures.
        ServeProcess.patiently().untilAsserted(() -> {
            Status status = server.status();
            counts.checkAgainst(status.requests());
            assertThat(status.players().size()).as("connections").isEqualTo(Crowd.SIZE + 1);
        });
    }

    Map<Role, Vitals> measure(String moment) {
        Status status = server.status();
        Map<Role, Vitals> vitals = ROLES.parallelStream()
                .collect(Collectors.toMap(
                        role -> role,
                        role -> Vitals.of(ServeProcess.process(status, role).pid())));
        System.out.println(moment + ": " + counts);
        ROLES.forEach(role -> System.out.printf("  %-10s %s%n", role, vitals.get(role)));
        return vitals;
    }

    /** Work that is under way, such as a segment on its way to disk, is gone at a second look. A leak is not. */
    void expectFlat(Role role, Vitals earlier, Vitals later) {

        Vitals now = later;
        for (int look = 0; look < SECOND_LOOKS && !now.growthSince(earlier).isEmpty(); look++) {
            now = Vitals.of(now.pid());
        }
        expectWithin(role, earlier, now);
    }

    private void expectWithin(Role role, Vitals allowed, Vitals now) {
        List<String> growth = now.growthSince(allowed);
        if (!growth.isEmpty()) {
            findings.add(role + " " + growth + ": " + now + ", against " + allowed);
        }
    }

    /** Offers ten times the requests that the main loop has time for, and then ordinary ones. */
    void overload(Duration length, int requestKb, Map<Role, Vitals> before) {
        Duration interval = Duration.ofMillis(Crowd.SIZE * TOIL_MILLIS / OVERLOAD);
        int times = (int) length.dividedBy(interval);
        Map<String, Object> toil = Map.of("millis", TOIL_MILLIS, "ballast", "x".repeat(requestKb << 10));
        long handled = counts.get(Count.HANDLED);
        long refused = counts.get(Count.REFUSED);

        long start = System.nanoTime();
        crowd.all(athlete -> athlete.offer(toil, times, interval));
        long end = System.nanoTime();
        CompletableFuture<Long> drained = crowd.start(Athlete::settle).thenApply(done -> System.nanoTime());
        Map<Role, Vitals> during = measure("Overloaded");
        System.out.printf(
                "Offered %d requests in %d ms; the last was answered %d ms later. Handled %d, refused %d.%n",
                times * Crowd.SIZE,
                TimeUnit.NANOSECONDS.toMillis(end - start),
                TimeUnit.NANOSECONDS.toMillis(drained.join() - end),
                counts.get(Count.HANDLED) - handled,
                counts.get(Count.REFUSED) - refused);
        assertThat(counts.get(Count.REFUSED)).as("refusals").isGreaterThan(refused);
        checkCounters();

        Map<Role, Vitals> after = measure("Recovered");
        // The game's backlog is the link's window, and its heap has a hard limit that ends the process.
        expectWithin(
                Role.GATEWAY, before.get(Role.GATEWAY).plusMegabytes(HELD_MB, WINDOW_MB), during.get(Role.GATEWAY));
        ROLES.forEach(role -> expectFlat(role, before.get(role), after.get(role)));
        // Netty reports a leak at the first allocation after a collection, so these follow the last one.
        handled = counts.get(Count.HANDLED);
        crowd.all(Athlete::lift);
        assertThat(counts.get(Count.HANDLED) - handled)
                .as("requests handled after the overload")
                .isEqualTo(Crowd.SIZE);
    }

    /** Stops the server, and fails with all that was noted. */
    void finish(int kills) {
        int restarts = ServeProcess.process(server.status(), Role.GAME).restarts();
        closeBots(); // Or the server would wait for them to read its last notice.
        server.execute(new Command.Stop());
        int exitStatus = server.awaitExit();
        System.out.println("In all: " + counts + ", kills " + kills + ", reloads " + edition);

        server.output()
                .lines()
                .filter(line -> line.contains("LEAK") || line.contains("ERROR"))
                .filter(line ->
                        !line.contains("The game process") || !line.endsWith("Restarting it; the match goes on."))
                .forEach(findings::add);
        assertThat(findings).as("growth, leaks and logged errors").isEmpty();
        assertThat(restarts).as("restarts of the game").isEqualTo(kills);
        assertThat(exitStatus).as("the exit status").isZero();
        assertThat(Count.values())
                .filteredOn(count -> counts.get(count) == 0)
                .as("what never happened")
                .isEmpty();
    }

    private void closeBots() {
        crowd.close();
        witness.close();
    }

    @Override
    public void close() {
        closeBots();
        server.close();
    }
}
