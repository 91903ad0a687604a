package dev.lanyard.panel.overview;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.ProcessStatus;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Traffic;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.LogEntry;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.Reading;
import dev.lanyard.panel.model.Series;
import dev.lanyard.panel.model.ServerModel;
import dev.lanyard.supervisor.FirewallHint;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The server at a glance. */
public final class OverviewViewModel extends PageViewModel {
    private static final int NEWEST_LINES = 40;
    private static final int MOST_BOTS = 10_000;

    /** The latest reading that came while the page was shown. */
    final ObjectProperty<Reading> reading;

    final ObservableList<LogEntry> newestLines = FXCollections.observableArrayList();
    final StringProperty botCount = new SimpleStringProperty("10");
    final ObservableValue<Boolean> badBotCount = botCount.map(text -> bots(text) == 0);

    /** Null unless the server is open to other devices and none has connected yet. */
    final ObjectProperty<@Nullable FirewallHint> firewallHint = new SimpleObjectProperty<>();

    private final ServerModel serverModel;
    private final Desktop desktop;

    public OverviewViewModel(ServerModel serverModel, Desktop desktop) {
        this.serverModel = serverModel;
        this.desktop = desktop;
        FirewallHint.Watch watch = new FirewallHint.Watch();
        // Also while the page is hidden, so that no device's visit is missed.
        serverModel
                .reading()
                .addListener((observed, before, now) ->
                        firewallHint.set(watch.after(now.now()).orElse(null)));
        reading = new SimpleObjectProperty<>(serverModel.reading().get());
        refreshOn(serverModel.reading(), serverModel.log().received());
    }

    @Override
    protected void refresh() {
        reading.set(serverModel.reading().get());
        List<LogEntry> newest = serverModel.log().newest(NEWEST_LINES);
        if (!newest.equals(newestLines)) {
            newestLines.setAll(newest);
        }
    }

    ObservableValue<ChartData> connections() {
        return chart(List.of(
                now -> now.now().traffic().connections(),
                now -> now.now().traffic().players()));
    }

    ObservableValue<ChartData> messages() {
        return chart(List.of(rate(Traffic::messagesIn), rate(Traffic::messagesOut)));
    }

    ObservableValue<ChartData> bytes() {
        return chart(List.of(rate(Traffic::bytesIn), rate(Traffic::bytesOut)));
    }

    ObservableValue<ChartData> buffered() {
        return chart(List.of(
                now -> now.now().traffic().bufferedBytes(),
                now -> now.now().traffic().heldBytes()));
    }

    ObservableValue<ChartData> tickTime() {
        return chart(List.of(
                        OverviewViewModel::meanTickNanos,
                        now -> now.now().loop().recentMaxTickNanos()))
                .map(data -> new ChartData(
                        data.lines(), (double) reading.get().now().loop().tickBudgetNanos()));
    }

    /** A figure of one process, or a dash while it does not run. */
    ObservableValue<String> figure(Role role, Function<ProcessStatus, String> figure) {
        return reading.map(now -> now.process(role)
                .filter(process -> process.pid() != 0)
                .map(figure)
                .orElse(Format.NONE));
    }

    /** A process's share of one core. */
    ObservableValue<String> cpu(Role role) {
        return figure(role, process -> Format.percent(reading.get().load(process)));
    }

    /** A gateway or a game, and its share of one core. */
    record NodeRow(ProcessStatus process, double load) {
        String place() {
            return process.elsewhere() ? process.node() : "here";
        }
    }

    /** Every gateway and game on this server's Redis; none while there are only its own. */
    ObservableValue<List<NodeRow>> nodes() {
        return reading.map(now -> now.now().processes().stream().noneMatch(ProcessStatus::elsewhere)
                ? List.of()
                : now.now().processes().stream()
                        .filter(process -> process.role() == Role.GATEWAY || process.role() == Role.GAME)
                        .map(process -> new NodeRow(process, now.load(process)))
                        .toList());
    }

    /** For each of the game's threads: its name, messages a second, how busy it is, and its queue. */
    ObservableValue<List<List<String>>> threads() {
        return reading.map(now -> now.rows(
                status -> status.loop().threads(),
                LoopStatus.ThreadStatus::name,
                (before, thread) -> List.of(
                        thread.name(),
                        Format.compact(now.rate(before.messages(), thread.messages())),
                        Format.percent(busy(now, before, thread)),
                        Format.compact((double) thread.queued()))));
    }

    /** A call's time is counted when it returns, so a stuck one shows as nothing until then, and then as too much. */
    private static double busy(Reading reading, LoopStatus.ThreadStatus before, LoopStatus.ThreadStatus thread) {
        return thread.name().equals("main") && reading.now().stuckIn().isPresent()
                ? 1
                : Math.min(1, reading.rate(before.busyNanos(), thread.busyNanos()) / 1e9);
    }

    void explainFirewall() {
        FirewallHint hint = firewallHint.get();
        if (hint != null) {
            desktop.offer(
                    "Can other devices not connect?",
                    "They have to be on the same network, and guest Wi-Fi often keeps devices apart.\n\n"
                            + hint.advice() + "\n\n" + hint.command(),
                    "Copy command",
                    () -> {
                        desktop.copy(hint.command());
                        desktop.done("Copied the firewall command.");
                    });
        }
    }

    void addBots() {
        if (!badBotCount.getValue()) {
            serverModel.run(new Command.AddBots(bots(botCount.get())));
        }
    }

    void removeBots() {
        serverModel.run(new Command.RemoveBots());
    }

    String botCountHint() {
        return "Enter a number from 1 to " + Format.count(MOST_BOTS) + ".";
    }

    private ObservableValue<ChartData> chart(List<ToDoubleFunction<Reading>> figures) {
        return reading.map(now -> {
            List<Reading> history = serverModel.history();
            return new ChartData(
                    figures.stream().map(figure -> Series.of(history, figure)).toList(), 0);
        });
    }

    private static ToDoubleFunction<Reading> rate(ToLongFunction<Traffic> counter) {
        return now -> now.rate(status -> counter.applyAsLong(status.traffic()));
    }

    private static double meanTickNanos(Reading now) {
        double ticks = now.rate(status -> status.loop().ticks());
        return ticks == 0 ? 0 : now.tickLoad() * 1e9 / ticks;
    }

    /** The number typed, or 0 if it is not one of bots that can be added. */
    private static int bots(String text) {
        int count = text.strip().matches("[0-9]{1,9}") ? Integer.parseInt(text.strip()) : 0;
        return count <= MOST_BOTS ? count : 0;
    }
}
