package dev.lanyard.simulation;

import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.journal.JournalSegments;
import dev.lanyard.engine.journal.MemoryDisk;
import dev.lanyard.engine.journal.Ring;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.Carryover;
import dev.lanyard.engine.world.StateRoots;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.GameCore;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.Code;
import dev.lanyard.game.journal.JournalKeeper;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.output.SendThread;
import dev.lanyard.game.recovery.Recovered;
import dev.lanyard.game.recovery.Recovery;
import dev.lanyard.game.rewind.JournalMoments;
import dev.lanyard.game.rewind.Rewinder;
import dev.lanyard.gateway.GatewayInMemory;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.frames.LinkWriter;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Store;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** One game process: the real parts, on threads that the simulation steps. */
final class SimulatedGame {
    private static final JournalKeeper.Limits LIMITS =
            new JournalKeeper.Limits(64 << 10, Duration.ofMinutes(1), 2 << 10, 2 << 10);
    private static final Settings SETTINGS = Settings.DEFAULTS.with(Keys.SAVE_SECONDS, 1);
    private static final ToChild.Configure CONFIGURATION = new ToChild.Configure(SETTINGS, "market", "", "", "", null);
    private static final long FORCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** The batches on their way, in each direction. */
    final Queue<byte[]> toGame = new ArrayDeque<>();

    final Queue<ByteBuf> toGateway = new ArrayDeque<>();

    GameCore core;
    boolean recovered;

    private final Machine machine;
    private final MemoryDisk disk;
    private final MemorySaves saves;
    private final ManualThread store;
    private final ManualThread keeper;
    private final List<ManualThread> threads;
    private Meters meters;
    private InputQueue inputs;
    private GatewayLink link;
    private long forcedAt;

    SimulatedGame(Machine machine) {
        this.machine = machine;
        disk = machine.disk;
        saves = machine.saves;
        store = new ManualThread(machine::nanos);
        keeper = new ManualThread(machine::nanos);
        threads = List.of(store, keeper, new ManualThread(machine::nanos), new ManualThread(machine::nanos));
    }

    /** As the real process's main method does it. */
    void start(boolean keepWorld) {
        store.eager = true;
        Recovered found = new Recovery(disk, machine.builds, saves, store, machine).attempt(keepWorld, machine.ending);
        recovered = found != null;
        Code code = found != null ? found.code() : machine.today();
        meters = new Meters(code.definition(), new Alerts(), machine::nanos);
        inputs = new InputQueue(meters.mainThread);
        GameCore.Surroundings outside = new GameCore.Surroundings(
                CONFIGURATION,
                message -> {},
                new Store(machine.emptyFolder, SETTINGS, machine, store),
                saves,
                disk,
                new JournalKeeper(disk, machine.builds, LIMITS, machine, keeper, threads.get(2)),
                meters,
                inputs,
                new SendThread(meters.sendThread),
                threads.get(3),
                recording -> {},
                keeper::after,
                machine::nanos,
                machine.processClock,
                machine,
                () -> {});
        if (found == null) {
            core = GameCore.start(outside, code, tablesOf(code), machine.random);
        } else {
            core = GameCore.recover(outside, found);
            core.resume(found, () -> CompletableFuture.runAsync(this::catchUp, inputs.urgently()));
        }
        core.journal.deleteOlder();
        store.eager = false;
        forcedAt = machine.nanos();
    }

    private static Tables tablesOf(Code code) {
        return Tables.recorded(Map.of(), List.of(), code.definition().states());
    }

    void reload() {
        inputs.urgently().execute(this::catchUp);
    }

    private void catchUp() {
        Code code = machine.today();
        if (!code.id().equals(core.journal.code().id())) {
            World next = new Carryover(world()).into(code.definition()).world(tablesOf(code), core.host);
            core.currentWorld.set(next);
            core.swapped(next, code);
        }
    }

    /** Each step is a turn of one of its threads, so a process can die or play on between any two. */
    CompletableFuture<Reply> rewind(BiFunction<Rewinder, Rewinder.Means, CompletableFuture<Reply>> how) {
        return how.apply(
                core.rewinder,
                new Rewinder.Means(
                        new JournalMoments(disk, machine.builds),
                        step -> inputs.urgently().execute(() -> rewindStep(step)),
                        threads.get(3),
                        () -> machine.tell("backup")));
    }

    private void rewindStep(Runnable step) {
        World before = world();
        store.eager = true;
        step.run();
        store.eager = false;
        if (world() != before && machine.isAlive(this)) {
            machine.tell("rewound");
        }
        if (world() != before) {
            List<String> undone = new ArrayList<>(diaryOf(before));
            undone.removeAll(diaryOf(world()));
            machine.onRewind.accept(undone);
        }
    }

    /** Asking the world for it would make one, outside any event. */
    private static List<String> diaryOf(World world) {
        return StateRoots.of(world).stream()
                .flatMap(root -> root.value() instanceof Market.Diary diary ? diary.lines.stream() : Stream.empty())
                .toList();
    }

    /** The moments that the journal has now. */
    PastIndex past() {
        return new PastIndex(new JournalSegments(disk, core.journal.number()));
    }

    /** As {@code ctl resume} does for a paused game. */
    void unpause() {
        inputs.execute(() -> {
            core.clock.setPaused(false);
            core.outbox.setPaused(false);
            core.journal.change(new Change.Paused(false));
        });
    }

    void retry() {
        inputs.urgently().execute(core.resumption::retry);
    }

    List<String> alerts() {
        return meters.alerts.all();
    }

    boolean isHolding() {
        return inputs.isHolding();
    }

    World world() {
        return core.currentWorld.world();
    }

    long worldId() {
        return core.journal.processState().world();
    }

    void link(GatewayInMemory gateway, Runnable onStep) {
        link = new GatewayLink(gateway.id, true, new LinkWriter() {
            @Override
            public void write(ByteBuf batch) {
                onStep.run();
                if (machine.isAlive(SimulatedGame.this) && machine.gateway == gateway) {
                    toGateway.add(batch);
                }
                onStep.run();
            }

            @Override
            public void close() {}
        });
        core.decoder.linked(link);
        gateway.link(worldId(), toGame::add);
    }

    void loseGateway() {
        toGame.clear();
        toGateway.clear();
        core.decoder.lost(link);
    }

    /** Takes a batch from the link, and says whether there was one. */
    boolean read() {
        byte[] batch = toGame.poll();
        if (batch != null && !core.decoder.received(link, Unpooled.wrappedBuffer(batch))) {
            inputs.add(new Input.Stop(false));
        }
        return batch != null;
    }

    boolean turn() throws InterruptedException {
        return core.loop.turn() > 0;
    }

    boolean stepThread(int which) {
        return threads.get(which).step();
    }

    /** The journal is forced on time, however the other threads lag. */
    void keepJournal() {
        if (machine.nanos() - forcedAt >= FORCE_NANOS) {
            forcedAt = machine.nanos();
            core.journal.keep();
        }
    }

    /** As the real process does after its loop. Says whether everything is saved. */
    boolean finish() throws InterruptedException {
        core.stop();
        store.eager = true;
        boolean saved = core.saveWriter.flush().join().isEmpty();
        if (saved) {
            core.journal.with(journal -> journal.setState(Ring.State.ENDED));
        }
        return saved;
    }

    /** What the game's methods have thrown. */
    List<DistinctError> errors() {
        return meters.faults.errors().stream()
                .filter(error -> !error.handler().equals("Saving"))
                .toList();
    }
}
