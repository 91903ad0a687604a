package dev.lanyard.tools.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code lanyard gateway}. */
@Command(name = "gateway", description = "Runs a gateway alone, for a game on Redis (bus.redis).", sortOptions = false)
final class GatewayCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "GAME",
            description = "The game whose web client to serve (default: none).")
    private @Nullable String game;

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Override
    public Integer call() {
        return ServeCommand.serve(options.gateway(game));
    }
}
