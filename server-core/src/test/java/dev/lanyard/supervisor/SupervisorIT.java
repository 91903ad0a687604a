package dev.lanyard.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Server;
import dev.lanyard.admin.ServerEvent;
import dev.lanyard.admin.Status;
import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.endpoint.AdminClient;
import dev.lanyard.supervisor.unruly.Unruly;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The supervisor in this process, as the panel uses it. */
class SupervisorIT {
    private final List<Phase> phases = new CopyOnWriteArrayList<>();
    private final List<ServerEvent> events = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    @Test
    void aServerFailsOnATakenPortStartsOnceItIsFreeKeepsItsFolderToItselfAndStops() throws IOException {
        ServerSocket taken = Processes.listen(0);
        try (Supervisor server = watched(launch(taken.getLocalPort()))) {
            try (taken) {
                assertThat(run(server, new Command.Start()).text()).contains("" + taken.getLocalPort(), "in use");
            }
            Status failed = server.status().join();
            assertThat(failed.problem()).isNotNull();
            assertThat(failed.processes())
                    .filteredOn(process -> process.role() != Role.SUPERVISOR)
                    .allMatch(process -> process.pid() == 0 && process.restarts() == 0);
            assertThat(phases).containsExactly(Phase.STARTING, Phase.FAILED);
            assertThat(run(server, new Command.Start()).ok()).isTrue();
            assertThat(server.status().join().problem()).isNull();

            assertThatASecondServerFailsAndLeavesTheFirstAlone();

            events.clear();
            assertThat(run(server, new Command.Stop()).ok()).isTrue();
            assertThat(run(server, new Command.State()).text()).isEqualTo("The game is not running.");
            assertThat(phases).endsWith(Phase.STARTING, Phase.RUNNING, Phase.STOPPING, Phase.STOPPED);
            assertThat(events)
                    .isNotEmpty()
                    .allMatch(event -> event instanceof ServerEvent.ShutdownStep step && !step.missedDeadline());
        }
    }

    private void assertThatASecondServerFailsAndLeavesTheFirstAlone() throws IOException {
        try (Supervisor second = new Supervisor(launch(0))) {
            assertThat(run(second, new Command.Start()).text()).contains("already running on the data folder");
            assertThat(second.status().join().phase()).isEqualTo(Phase.FAILED);
        }
        try (ServeProcess third =
                ServeProcess.of(Unruly.class).data(launch(0).data()).spawn()) {
            assertThat(third.awaitExit()).isOne();
            assertThat(third.output()).contains("already running on the data folder");
        }
        assertThat(new AdminClient(launch(0).data()).status().phase()).isEqualTo(Phase.RUNNING);
    }

    private Launch launch(int port) {
        return Launch.of(Fixtures.game(Unruly.class, folder.resolve("game")).toString())
                .withData(folder.resolve("data"))
                .withOverrides(Settings.DEFAULTS.with(Keys.PORT, port).with(Keys.BIND, "127.0.0.1"));
    }

    private Supervisor watched(Launch launch) {
        Supervisor server = new Supervisor(launch);
        server.subscribe(new Server.Listener() {
            @Override
            public void happened(ServerEvent event) {
                if (event instanceof ServerEvent.PhaseChanged change) {
                    phases.add(change.phase());
                } else {
                    events.add(event);
                }
            }
        });
        return server;
    }

    private static Reply run(Server server, Command command) {
        return server.execute(command).join();
    }
}
