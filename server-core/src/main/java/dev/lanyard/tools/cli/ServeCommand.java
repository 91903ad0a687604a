package dev.lanyard.tools.cli;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Server;
import dev.lanyard.admin.ServerEvent;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.supervisor.Supervisor;
import dev.lanyard.supervisor.data.Launch;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code lanyard serve}. */
@CommandLine.Command(
        name = "serve",
        description = "Runs the server in this terminal. Ctrl+C stops it in order.",
        sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "GAME", description = Main.GAME)
    private String game = Launch.DEFAULT_GAME;

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Mixin
    private final FromOptions from = new FromOptions();

    @Override
    public Integer call() {
        return serve(from.launch(options, game));
    }

    /** Runs until the server is stopped, or fails with no gateway left for players to wait in. */
    static int serve(Launch launch) {
        Supervisor supervisor = new Supervisor(launch, true);
        Terminal terminal = new Terminal(System.out);
        CompletableFuture<Optional<Problem>> ended = new CompletableFuture<>();
        supervisor.subscribe(new Server.Listener() {
            @Override
            public void logged(List<LogLine> lines) {
                terminal.show(lines);
            }

            @Override
            @SuppressWarnings("FutureReturnValueIgnored") // A status never fails.
            public void happened(ServerEvent event) {
                if (event instanceof ServerEvent.PhaseChanged change && change.phase() == Phase.STOPPED) {
                    ended.complete(Optional.ofNullable(change.problem()));
                } else if (event instanceof ServerEvent.PhaseChanged change && change.phase() == Phase.FAILED) {
                    supervisor.status().thenAccept(status -> {
                        if (status.addresses().isEmpty()) {
                            ended.complete(Optional.ofNullable(change.problem()));
                        } else {
                            terminal.note(
                                    "Players stay connected. Save a fix, or run lanyard ctl restart to try again.");
                        }
                    });
                }
            }
        });
        Thread onSignal = new Thread(
                () -> {
                    supervisor.close();
                    terminal.flush();
                    // Otherwise the status would be that of the signal, although this is the usual way to stop.
                    Runtime.getRuntime().halt(ended.getNow(Optional.empty()).isPresent() ? 1 : 0);
                },
                "stop");
        Runtime.getRuntime().addShutdownHook(onSignal);
        supervisor.execute(new Command.Start()).join();
        CtrlC.guard(() -> supervisor.execute(new Command.SaveAll()).join().obstacle(), terminal::note);
        FirewallReminder.start(supervisor, terminal);
        Optional<Problem> problem = ended.join();
        // In a terminal, the log shows it. A script looks for it on standard error.
        if (problem.isPresent() && !Terminal.isInteractive()) {
            System.err.println(LogText.spelledOut(
                    problem.get().cause() + " " + problem.get().remedy()));
        }
        return problem.isPresent() ? 1 : 0;
    }
}
