package dev.lanyard.tools.cli;

import dev.lanyard.admin.Role;
import dev.lanyard.supervisor.data.Launch;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code lanyard game}. */
@Command(name = "game", description = "Runs the game alone, for gateways on Redis (bus.redis).", sortOptions = false)
final class GameCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "GAME", description = Main.GAME)
    private String game = Launch.DEFAULT_GAME;

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Override
    public Integer call() {
        return ServeCommand.serve(options.launch(game).only(Role.GAME));
    }
}
