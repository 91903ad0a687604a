package dev.lanyard.supervisor;

import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.Disconnect;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProcessStatus;
import dev.lanyard.admin.Requests;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Standing;
import dev.lanyard.admin.Status;
import dev.lanyard.admin.Traffic;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.supervisor.cluster.Cluster;
import dev.lanyard.supervisor.cluster.LocalNode;
import dev.lanyard.supervisor.cluster.NodeReport;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.host.Addresses;
import dev.lanyard.supervisor.lifecycle.Lifecycle;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import dev.lanyard.supervisor.process.Child;
import dev.lanyard.supervisor.process.ChildSlot;
import dev.lanyard.supervisor.process.Children;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Status} together from the reports of its processes and of other nodes. Used on the {@link SupervisorLoop} alone. */
final class StatusReader implements LocalNode {
    /** Listing adapters takes tens of milliseconds on Windows, yet a laptop may change network at any time. */
    private static final Duration ADDRESSES_KEPT = Duration.ofSeconds(5);

    private final Launch launch;
    private final SupervisorLoop loop;
    private final MergedLog log;
    private final Lifecycle lifecycle;
    private final Children children;
    private final Cluster cluster;
    private final Supplier<List<String>> ownAlerts;
    private final long startedNanos = System.nanoTime();
    private final Map<Child, List<String>> addresses = new HashMap<>();
    private String name = "";
    private int namedForPort = -1;

    StatusReader(
            Launch launch,
            SupervisorLoop loop,
            MergedLog log,
            Lifecycle lifecycle,
            Cluster cluster,
            Supplier<List<String>> ownAlerts) {
        this.ownAlerts = ownAlerts;
        this.launch = launch;
        this.loop = loop;
        this.log = log;
        this.lifecycle = lifecycle;
        this.children = lifecycle.children();
        this.cluster = cluster;
    }

    CompletableFuture<Status> fresh() {
        return after(Stream.concat(pollChildren(), cluster.poll()), this::latest);
    }

    @Override
    public CompletableFuture<NodeReport> report() {
        return after(pollChildren(), () -> latestOwn(name()));
    }

    @Override
    public String name() {
        int port = launch.runs(Role.GATEWAY)
                ? children.port()
                        .orElse(Math.max(namedForPort, lifecycle.settings().get(Keys.PORT)))
                : 0;
        if (port != namedForPort) {
            namedForPort = port;
            name = Addresses.of(lifecycle.settings().get(Keys.BIND), port)
                    .get(0)
                    .replaceFirst(":0$", "");
        }
        return name;
    }

    private Stream<CompletableFuture<Void>> pollChildren() {
        return children.own().stream().flatMap(slot -> slot.running().stream()).map(Child::poll);
    }

    private <T> CompletableFuture<T> after(Stream<CompletableFuture<Void>> polls, Supplier<T> result) {
        return CompletableFuture.allOf(polls.toArray(CompletableFuture<?>[]::new))
                .thenApplyAsync(polled -> result.get(), loop);
    }

    private NodeReport latestOwn(String called) {
        return new NodeReport(
                called,
                addresses(),
                processes(),
                report(children.gateway) instanceof FromChild.GatewayReport report ? report : null,
                report(children.game) instanceof FromChild.GameReport report ? report : null);
    }

    private Status latest() {
        NodeReport own = latestOwn("");
        List<NodeReport> nodes =
                Stream.concat(Stream.of(own), cluster.reports().stream()).toList();
        List<FromChild.GatewayReport> gateways = nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.gateway()))
                .toList();
        FromChild.GameReport game = nodes.stream()
                .flatMap(node -> Stream.ofNullable(node.game()))
                .findFirst()
                .orElseGet(() -> new FromChild.GameReport(
                        0,
                        0,
                        List.of(),
                        LoopStatus.NONE,
                        Debugging.NONE,
                        Map.of(),
                        List.of(),
                        List.of(),
                        Map.of(),
                        List.of(),
                        List.of(),
                        false));
        return new Status(
                System.currentTimeMillis(),
                launch.name(),
                launch.game().toString(),
                lifecycle.phase(),
                problem(),
                launch.runs(Role.GATEWAY) || !lifecycle.hasServed()
                        ? own.addresses()
                        : nodes.stream()
                                .flatMap(node -> node.addresses().stream().limit(1))
                                .toList(),
                nodes.stream()
                        .flatMap(node -> node.processes().stream().map(process -> process.on(node.name())))
                        .toList(),
                gateways.stream()
                        .flatMap(gateway -> gateway.players().stream())
                        .sorted(Comparator.comparingLong(PlayerStatus::connection))
                        .map(player -> player.with(game.standings().getOrDefault(player.session(), Standing.NONE)))
                        .toList(),
                Stream.concat(gateways.stream().flatMap(gateway -> gateway.dropped().stream()), game.dropped().stream())
                        .toList(),
                game.controllers(),
                gateways.stream().map(FromChild.GatewayReport::requests).reduce(Requests.NONE, Requests::plus),
                gateways.stream().map(FromChild.GatewayReport::traffic).reduce(Traffic.NONE, Traffic::plus),
                game.loop(),
                game.debugging().withInDebugger(gateways.stream().anyMatch(FromChild.GatewayReport::gameInDebugger)),
                gateways.stream()
                        .flatMap(gateway -> gateway.disconnects().stream())
                        .sorted(Comparator.comparingLong(Disconnect::time))
                        .toList(),
                game.bans(),
                new TreeMap<>(game.unknownIds()),
                game.errors(),
                Stream.concat(ownAlerts.get().stream(), game.alerts().stream()).toList(),
                log.dropped(),
                game.recoverable());
    }

    private @Nullable Problem problem() {
        return lifecycle.problem() != null || lifecycle.phase() == Phase.STOPPED
                ? lifecycle.problem()
                : cluster.problem().orElse(null);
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
        List<ProcessStatus> processes = new ArrayList<>(
                children.own().stream().map(StatusReader::process).toList());
        if (children.bots.child() != null) {
            processes.add(process(children.bots));
        }
        ProcessHandle self = ProcessHandle.current();
        processes.add(new ProcessStatus(
                Role.SUPERVISOR,
                "",
                self.pid(),
                Phase.RUNNING,
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos),
                cpuMillis(self),
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(),
                0,
                0));
        return processes;
    }

    private static ProcessStatus process(ChildSlot slot) {
        Child child = slot.child();
        if (child == null) {
            return ProcessStatus.absent(slot.role(), slot.phase(), slot.restarts());
        }
        FromChild.Report report = child.report().orElse(null);
        List<ProcessHandle> handles = child.handles();
        return new ProcessStatus(
                slot.role(),
                "",
                handles.get(0).pid(),
                slot.phase(),
                child.age().toMillis(),
                handles.stream().mapToLong(StatusReader::cpuMillis).sum(),
                report == null ? 0 : report.memoryBytes(),
                slot.role() == Role.BOTS ? 0 : slot.restarts(),
                report instanceof FromChild.GatewayReport gateway
                        ? gateway.traffic().players()
                        : 0);
    }

    private static FromChild.@Nullable Report report(ChildSlot slot) {
        Child child = slot.child();
        return child == null ? null : child.report().orElse(null);
    }

    private static long cpuMillis(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis();
    }
}
