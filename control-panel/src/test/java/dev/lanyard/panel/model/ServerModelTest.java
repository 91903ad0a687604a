package dev.lanyard.panel.model;

import static dev.lanyard.panel.model.ScriptedServer.traffic;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.ServerEvent;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.Test;

class ServerModelTest {
    private final ScriptedServer server = new ScriptedServer();
    private final ServerModel serverModel = server.serverModel;

    @Test
    void countersBecomeRatesThatARestartDoesNotMakeNegative() {
        assertThat(LongStream.of(500, 800, 20, 70).mapToObj(this::rateAfter)).containsExactly(0.0, 300.0, 0.0, 50.0);
    }

    @Test
    void ratesRecoverWhenTheClockIsSetBack() {
        rateAfter(100);
        server.time -= 3_600_000;
        assertThat(LongStream.of(200, 300).mapToObj(this::rateAfter)).containsExactly(0.0, 100.0);
        assertThat(serverModel.history()).hasSize(2);
    }

    @Test
    void theHistoryKeepsOneMinuteAndNoPlayers() {
        server.players = List.of(ScriptedServer.player(1, "ann", 0));
        LongStream.range(0, 200).forEach(this::rateAfter);
        assertThat(serverModel.history())
                .hasSize(61)
                .allMatch(reading -> reading.now().players().isEmpty());
        assertThat(Series.of(serverModel.history(), reading -> 1).values()).hasSize(Series.LENGTH);
    }

    @Test
    void pollsDoNotPileUpBehindABusyWindow() {
        IntStream.range(0, 100).forEach(i -> serverModel.poll());
        assertThat(server.uiWork).hasSize(1);
    }

    @Test
    void aCrashAndARefusedCommandRaiseNotifications() {
        server.happen(new ServerEvent.Crashed(Role.GAME, "It ended with code 137."));
        server.reply = Reply.refused("Nobody is called zed.");
        serverModel.run(new Command.Kick("zed", "bye"));
        server.settle();
        assertThat(server.desktop.warnings)
                .containsExactly(
                        "Game process crashed: It ended with code 137.", "That did not work: Nobody is called zed.");
    }

    @Test
    void theHostsChoiceOfAddressHoldsWhileTheServerHasIt() {
        JoinAddress address = new JoinAddress(serverModel, server.desktop, new SimpleBooleanProperty());
        server.addresses = List.of("192.168.1.5:1", "100.64.0.9:1");
        server.tick();
        assertThat(address.current().get()).isEqualTo("192.168.1.5:1");
        address.pick("100.64.0.9:1");
        server.tick();
        address.copy();
        assertThat(server.desktop.clipboard).isEqualTo("100.64.0.9:1");
        server.addresses = List.of("192.168.1.5:2");
        server.tick();
        assertThat(address.current().get()).isEqualTo("192.168.1.5:2");
    }

    private double rateAfter(long messagesIn) {
        server.traffic = traffic(0, messagesIn);
        server.tick();
        return serverModel.reading().get().rate(status -> status.traffic().messagesIn());
    }
}
