package dev.lanyard.panel.model;

import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.ProcessStatus;
import dev.lanyard.admin.Requests;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Status;
import dev.lanyard.admin.Traffic;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A status together with a slightly older one, which turns counters into rates. */
public record Reading(Status before, Status now) {
    /** What is shown until the server first answers. */
    static Reading none(String game) {
        Status status = new Status(
                0,
                game,
                "",
                Phase.STARTING,
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Requests.NONE,
                Traffic.NONE,
                LoopStatus.NONE,
                Debugging.NONE,
                List.of(),
                List.of(),
                Map.of(),
                List.of(),
                List.of(),
                0,
                false);
        return new Reading(status, status);
    }

    /** A counter's growth per second; 0 across a restart, which sets it back. */
    public double rate(ToLongFunction<Status> counter) {
        return rate(counter.applyAsLong(before), counter.applyAsLong(now));
    }

    public double rate(long earlier, long later) {
        long millis = now.time() - before.time();
        return millis <= 0 || later < earlier ? 0 : (later - earlier) * 1000.0 / millis;
    }

    /** The share of the time that went into ticks, from 0 to 1. */
    public double tickLoad() {
        return rate(status -> status.loop().tickNanos()) / 1e9;
    }

    /** Makes a row of each item in one of the status's lists and its older self, which for a new item is the item. */
    public <T, R> List<R> rows(Function<Status, List<T>> list, Function<T, Object> key, BiFunction<T, T, R> row) {
        Map<Object, T> older = new HashMap<>();
        list.apply(before).forEach(item -> older.put(key.apply(item), item));
        return list.apply(now).stream()
                .map(item -> row.apply(older.getOrDefault(key.apply(item), item), item))
                .toList();
    }

    /** This supervisor's gateway and game, whether they run or not, and any other process of its own that does. */
    public List<ProcessStatus> processes() {
        Map<Role, ProcessStatus> processes = new EnumMap<>(Role.class);
        for (Role role : List.of(Role.GATEWAY, Role.GAME)) {
            processes.put(role, ProcessStatus.absent(role, Phase.STOPPED, 0));
        }
        now.processes().stream()
                .filter(process -> !process.elsewhere())
                .forEach(process -> processes.put(process.role(), process));
        return List.copyOf(processes.values());
    }

    public Optional<ProcessStatus> process(Role role) {
        return processes().stream().filter(process -> process.role() == role).findFirst();
    }

    /** A process's share of one core, from 0 to 1. */
    public double load(ProcessStatus process) {
        long earlier = before.processes().stream()
                .filter(older -> older.pid() == process.pid() && older.node().equals(process.node()))
                .mapToLong(ProcessStatus::cpuMillis)
                .findFirst()
                .orElse(process.cpuMillis());
        return rate(earlier, process.cpuMillis()) / 1000;
    }

    /** A sentence on why the game cannot answer a question now; empty if it can. */
    public String whyGameIsSilent() {
        if (now.phase() != Phase.RUNNING) {
            return "The game is not running.";
        }
        if (now.debugging().inDebugger()) {
            return "The game is paused in the debugger.";
        }
        return now.stuckIn()
                .map(method -> "The game is stuck in " + method + ".")
                .orElse("");
    }

    /** A bug can be marked from the journal too, while the game is stuck or down. */
    public boolean canMarkBug() {
        return now.phase() == Phase.RUNNING || now.phase() == Phase.RESTARTING || now.phase() == Phase.FAILED;
    }

    Reading withoutPlayers() {
        return new Reading(withoutPlayers(before), withoutPlayers(now));
    }

    private static Status withoutPlayers(Status status) {
        return new Status(
                status.time(),
                status.game(),
                status.gamePath(),
                status.phase(),
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                status.controllers(),
                status.requests(),
                status.traffic(),
                status.loop(),
                status.debugging(),
                List.of(),
                List.of(),
                Map.of(),
                List.of(),
                List.of(),
                0,
                false);
    }
}
