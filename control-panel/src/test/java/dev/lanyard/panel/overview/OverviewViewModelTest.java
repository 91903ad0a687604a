package dev.lanyard.panel.overview;

import static dev.lanyard.panel.model.ScriptedServer.process;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Disconnect;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.Role;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.ScriptedServer;
import dev.lanyard.panel.model.Series;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverviewViewModelTest {
    private final ScriptedServer server = new ScriptedServer();
    private final OverviewViewModel model = new OverviewViewModel(server.serverModel, server.desktop);

    @Test
    void processorTimeAndTicksBecomeSharesAndMeans() {
        model.setShown(true);
        server.processes = List.of(process(Role.GAME, 7, 1000));
        server.loop = loop(0);
        server.tick();
        server.processes = List.of(process(Role.GAME, 7, 1250));
        server.loop = loop(50);
        server.tick();
        assertThat(model.cpu(Role.GAME).getValue()).isEqualTo("25%");
        assertThat(model.cpu(Role.BOTS).getValue()).isEqualTo(Format.NONE);
        assertThat(model.threads().getValue()).containsExactly(List.of("main", "50", "10%", "4"));
        ChartData ticks = model.tickTime().getValue();
        assertThat(ticks.lines()).extracting(Series::latest).containsExactly(2e6, 3e6);
        assertThat(ticks.top(1000)).isEqualTo(2e7);
    }

    @Test
    void otherNodesGetRowsOfTheirOwnAndLeaveTheCardsToThisOne() {
        model.setShown(true);
        server.processes = List.of(process(Role.GATEWAY, 7, 1000));
        server.tick();
        assertThat(model.nodes().getValue()).isEmpty();

        for (int second = 1; second <= 2; second++) {
            server.processes = List.of(
                    process(Role.GATEWAY, 7, 1000 + 100L * second),
                    process(Role.GATEWAY, 7, 500L * second).on("10.0.0.9:19621"),
                    process(Role.SUPERVISOR, 8, 0).on("10.0.0.9:19621"));
            server.tick();
        }
        assertThat(model.nodes().getValue())
                .map(row -> row.place() + " " + Format.percent(row.load()))
                .containsExactly("here 10%", "10.0.0.9:19621 50%");
        assertThat(model.cpu(Role.GATEWAY).getValue()).isEqualTo("10%");
    }

    @Test
    void onlyAPossibleNumberOfBotsIsAdded() {
        for (String typed : List.of("", "0", "-3", "ten", "10001", "99999999999", " 30 ")) {
            model.botCount.set(typed);
            model.addBots();
        }
        assertThat(server.commands).containsExactly(new Command.AddBots(30));
    }

    @Test
    void theFirewallHintShowsUntilAnotherDeviceHasConnected() {
        server.addresses = List.of("127.0.0.1:4000");
        server.tick();
        assertThat(model.firewallHint.get()).isNull();

        server.addresses = List.of("10.0.0.1:4000", "127.0.0.1:4000");
        server.disconnects = Stream.of("10.0.0.1:5", "127.0.0.1:6", "[::1]:7")
                .map(own -> new Disconnect(0, "", own, "left"))
                .toList();
        server.tick();
        model.explainFirewall();
        assertThat(server.desktop.clipboard)
                .isNotEmpty()
                .isEqualTo(model.firewallHint.get().command());

        server.players = List.of(ScriptedServer.player(1, "ann", 0));
        server.tick();
        server.players = List.of();
        server.tick();
        assertThat(model.firewallHint.get()).isNull();
    }

    private static LoopStatus loop(long ticks) {
        return new LoopStatus(
                1,
                ticks,
                ticks * 2_000_000,
                3_000_000,
                16_666_667,
                0,
                null,
                List.of(new LoopStatus.ThreadStatus("main", ticks, ticks * 2_000_000, 4)));
    }
}
