package dev.lanyard.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.journal.MemoryDisk;
import dev.lanyard.engine.journal.Ring;
import dev.lanyard.game.journal.Code;
import dev.lanyard.game.journal.MemoryBuilds;
import dev.lanyard.gateway.GatewayInMemory;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.storage.project.SideEffects;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** The disk, the clock and the processes of one history, with a supervisor that starts what has died. */
final class Machine implements InstantSource {
    /** How many things {@link #advance} can give a turn. */
    static final int TURNS = 7;

    /** As often as each is drawn. */
    static final List<Death> DEATHS = List.of(Death.GAME, Death.GAME, Death.GAME, Death.EVERY_PROCESS, Death.POWER);

    final RandomGenerator random;
    final Path emptyFolder;
    final MemoryBuilds builds = new MemoryBuilds();
    final ProcessClock processClock = new ProcessClock(this::nanos);
    final List<String> story = new ArrayList<>();

    MemoryDisk disk = new MemoryDisk();
    MemorySaves saves = new MemorySaves();
    GatewayInMemory gateway;

    /** Null while there is none. */
    SimulatedGame game;

    /** Of every thousand steps, so many end a process. */
    int deathsPerMille;

    /** Whether the world may be gone at the next start, for a reason that the manual gives. */
    boolean mayLoseWorld = true;

    /** Called after each loss of power. */
    Runnable onPowerLoss = () -> {};

    /** Hears the lines that a rewind has taken out of the diary. */
    Consumer<List<String>> onRewind = undone -> {};

    SideEffects effects = new SideEffects(List.of(), Set.of());

    /** How the supervisor takes each process to have ended. */
    ToChild.Ending ending = ToChild.Ending.IMPOSED;

    private long nanos;
    private int build;
    private long gateways;
    private boolean linked;
    private boolean keepWorld = true;
    private int diedStarting;
    private int deathsInARow;
    private boolean diedInMethod;
    private boolean inMethod;

    /** The process whose code is running. After its death it runs to the end of its step, on a disk that nobody will read. */
    private SimulatedGame running;

    enum Death {
        GAME,
        EVERY_PROCESS,
        POWER
    }

    private Death death;

    Machine(RandomGenerator random, Path emptyFolder) {
        this.random = random;
        this.emptyFolder = emptyFolder;
        build = random.nextInt(Market.BUILDS.size());
        watchTheGame();
        watchDisks();
        newGateway();
    }

    long nanos() {
        return nanos;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochSecond(1_900_000_000, nanos);
    }

    void pass(int millis) {
        spend(millis);
        run(SimulatedGame::keepJournal);
    }

    /** Time passes in the middle of a step. */
    void spend(int millis) {
        nanos += TimeUnit.MILLISECONDS.toNanos(millis);
        processClock.tick();
    }

    Code today() {
        return builds.code("build" + build, Market.BUILDS.get(build), effects);
    }

    void edit() {
        build ^= 1;
        tell("edit");
        run(SimulatedGame::reload);
    }

    void setFull(boolean full) {
        tell("full " + full);
        disk.full = full;
        saves.full = full;
    }

    void tell(String what) {
        story.add(TimeUnit.NANOSECONDS.toMillis(nanos) + " " + what);
    }

    boolean isAlive(SimulatedGame process) {
        return process == game && death == null;
    }

    /** How often a process has died in one of the game's methods after another had, which may have been for the same request. */
    int deathsInARow() {
        return deathsInARow;
    }

    boolean isLinked() {
        return linked;
    }

    private void watchTheGame() {
        Market.onStep = () -> {
            inMethod = true;
            step();
            inMethod = false;
        };
        Market.exit = () -> die(Death.GAME);
    }

    private void watchDisks() {
        disk.onStep = this::step;
        saves.onStep = this::step;
    }

    /** A point at which the running process can die. */
    private void step() {
        if (death == null && running != null && random.nextInt(1000) < deathsPerMille) {
            die(DEATHS.get(random.nextInt(DEATHS.size())));
        }
    }

    void die(Death how) {
        if (death != null || game == null) {
            return;
        }
        death = how;
        tell("death of " + how);
        deathsInARow += inMethod && diedInMethod ? 1 : 0;
        diedInMethod |= inMethod;
        if (game.core == null) {
            mayLoseWorld |= ++diedStarting >= 2 || disk.full;
        } else {
            mayLoseWorld |= !game.core.journal.isRecoverable();
        }
        disk = how == Death.POWER ? disk.afterPowerLoss(random) : disk.afterKill();
        saves = saves.afterKill();
        watchDisks();
        if (running == null) {
            bury();
        }
    }

    private void bury() {
        SimulatedGame dead = game;
        game = null;
        // Some of what it had written still arrives.
        for (int left = random.nextInt(dead.toGateway.size() + 1); linked && left > 0; left--) {
            gateway.fromGame(dead.toGateway.remove());
        }
        if (death == Death.POWER) {
            onPowerLoss.run();
        }
        if (death != Death.GAME) {
            newGateway();
        } else if (linked) {
            gateway.unlink();
        }
        linked = false;
        death = null;
    }

    void killGateway() {
        if (game != null) {
            tell("death of the gateway");
            run(SimulatedGame::loseGateway);
            newGateway();
            linked = false;
            link();
        }
    }

    private void newGateway() {
        if (gateway != null) {
            gateway.close();
        }
        gateway = new GatewayInMemory(++gateways << 32);
    }

    /** Starts a game process if there is none, and says whether there is one now. */
    boolean supervise() {
        if (game == null) {
            game = new SimulatedGame(this);
            try {
                run(process -> process.start(keepWorld));
            } catch (CompletionException savesCannotBeWritten) {
                assertThat(saves.full).as("%s", savesCannotBeWritten).isTrue();
                game = null;
            }
            if (game != null) {
                tell(game.recovered ? "recovered" : "started afresh");
                assertThat(game.recovered || mayLoseWorld)
                        .as("the world is back")
                        .isTrue();
                mayLoseWorld = false;
                keepWorld = true;
                diedStarting = 0;
                link();
            }
        }
        return game != null;
    }

    private void link() {
        linked = true;
        game.link(gateway, this::step);
    }

    /** As {@code ctl restart} does. */
    void restart() {
        if (game != null) {
            tell("restart");
            mayLoseWorld = true;
            keepWorld = false;
            gateway.releaseGame();
            run(process -> process.core.journal.with(journal -> journal.setState(Ring.State.STOPPING)));
        }
    }

    /** Gives one thread, or one direction of the link, a turn. Says whether it had anything to do. */
    boolean advance(int which) {
        if (game == null) {
            return false;
        }
        boolean[] busy = {false};
        if (which == 0 && !game.toGateway.isEmpty()) {
            gateway.fromGame(game.toGateway.remove());
            return true;
        } else if (which == 1) {
            return game.read();
        } else if (which == 2) {
            run(process -> busy[0] = process.turn());
            if (game != null && game.core.loop.stop() != null) {
                finish();
            }
        } else if (which > 2) {
            run(process -> busy[0] = process.stepThread(which - 3));
        }
        return busy[0];
    }

    /** Gives everything turns until nothing has anything to do, and starts what dies meanwhile. */
    void settle() {
        for (boolean busy = true; busy; ) {
            busy = game == null;
            supervise();
            for (int which = 0; which < TURNS; which++) {
                while (advance(which)) {
                    busy = true;
                }
            }
            busy |= game == null || !game.toGateway.isEmpty() || !game.toGame.isEmpty();
        }
    }

    private void finish() {
        run(SimulatedGame::finish);
        if (game != null) {
            game.toGateway.forEach(gateway::fromGame);
            game.toGateway.clear();
            die(Death.GAME);
        }
    }

    private interface Work {
        void on(SimulatedGame process) throws InterruptedException;
    }

    private void run(Work work) {
        running = game;
        try {
            if (running != null) {
                work.on(running);
                assertThat(death == null ? running.errors() : List.of()).isEmpty();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        } finally {
            running = null;
            if (death != null) {
                bury();
            }
        }
    }
}
