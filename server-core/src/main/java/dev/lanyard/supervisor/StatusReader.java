package dev.lanyard.supervisor;

import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.ProcessStatus;
import dev.lanyard.admin.Requests;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Standing;
import dev.lanyard.admin.Status;
import dev.lanyard.admin.Traffic;
import dev.lanyard.control.FromChild;
import dev.lanyard.settings.Keys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Status} together from the processes' reports. Used on the {@link Loop} alone. */
final class StatusReader {
    /** Listing adapters takes tens of milliseconds on Windows, yet a laptop may change network at any time. */
    private static final Duration ADDRESSES_KEPT = Duration.ofSeconds(5);

    private final Launch launch;
    private final Loop loop;
    private final MergedLog log;
    private final Lifecycle lifecycle;
    private final Children children;
    private final long startedNanos = System.nanoTime();
    private final Map<Child, List<String>> addresses = new HashMap<>();

    StatusReader(Launch launch, Loop loop, MergedLog log, Lifecycle lifecycle) {
        this.launch = launch;
        this.loop = loop;
        this.log = log;
        this.lifecycle = lifecycle;
        this.children = lifecycle.children();
    }

    CompletableFuture<Status> fresh() {
        return CompletableFuture.allOf(Stream.of(children.gateway, children.game)
                        .flatMap(slot -> slot.running().stream())
                        .map(Child::poll)
                        .toArray(CompletableFuture<?>[]::new))
                .thenApplyAsync(polled -> latest(), loop);
    }

    private Status latest() {
        FromChild.GatewayReport gateway = report(children.gateway) instanceof FromChild.GatewayReport report
                ? report
                : new FromChild.GatewayReport(0, 0, List.of(), Requests.NONE, Traffic.NONE, List.of(), false);
        FromChild.GameReport game = report(children.game) instanceof FromChild.GameReport report
                ? report
                : new FromChild.GameReport(
                        0, 0, List.of(), LoopStatus.NONE, Debugging.NONE, Map.of(), List.of(), Map.of(), List.of());
        return new Status(
                System.currentTimeMillis(),
                launch.name(),
                launch.game().toString(),
                lifecycle.phase(),
                lifecycle.problem(),
                addresses(),
                processes(),
                gateway.players().stream()
                        .sorted(Comparator.comparingLong(PlayerStatus::connection))
                        .map(player -> player.with(game.standings().getOrDefault(player.session(), Standing.NONE)))
                        .toList(),
                game.controllers(),
                gateway.requests(),
                gateway.traffic(),
                game.loop(),
                game.debugging().withInDebugger(gateway.gameInDebugger()),
                gateway.disconnects(),
                game.bans(),
                new TreeMap<>(game.unknownIds()),
                game.errors(),
                log.dropped());
    }

    private List<String> addresses() {
        return children.gateway
                .running()
                .map(gateway -> addresses.computeIfAbsent(gateway, absent -> {
                    loop.after(ADDRESSES_KEPT, () -> addresses.remove(gateway));
                    return Addresses.of(
                            gateway.settings().get(Keys.BIND), children.port().orElseThrow());
                }))
                .orElse(List.of());
    }

    private List<ProcessStatus> processes() {
        List<ProcessStatus> processes = new ArrayList<>(List.of(process(children.gateway), process(children.game)));
        if (children.bots.child() != null) {
            processes.add(process(children.bots));
        }
        ProcessHandle self = ProcessHandle.current();
        processes.add(new ProcessStatus(
                Role.SUPERVISOR,
                self.pid(),
                Phase.RUNNING,
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos),
                cpuMillis(self),
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(),
                0));
        return processes;
    }

    private static ProcessStatus process(Slot slot) {
        Child child = slot.child();
        if (child == null) {
            return new ProcessStatus(slot.role(), 0, slot.phase(), 0, 0, 0, slot.restarts());
        }
        FromChild.Report report = child.report();
        return new ProcessStatus(
                slot.role(),
                child.handle().pid(),
                slot.phase(),
                child.age().toMillis(),
                cpuMillis(child.handle()),
                report == null ? 0 : report.memoryBytes(),
                slot.role() == Role.BOTS ? 0 : slot.restarts());
    }

    private static FromChild.@Nullable Report report(Slot slot) {
        Child child = slot.child();
        return child == null ? null : child.report();
    }

    private static long cpuMillis(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
    }
}
