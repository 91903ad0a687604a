package dev.lanyard.tools.cli;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Status;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.settings.Keys;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.endpoint.AdminClient;
import dev.lanyard.tools.bots.BotTotals;
import dev.lanyard.tools.bots.Swarm;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lanyard bots}. */
@Command(
        name = "bots",
        description = "Plays with simulated players, then prints rates and latencies.",
        sortOptions = false)
final class BotsCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "GAME",
            description = "The game whose bots play (default: the running one).")
    private @Nullable String game;

    @Option(names = "-n", paramLabel = "N", description = "How many bots (default: 10).")
    private int count = 10;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "How long they play (default: 30). Ctrl+C ends it sooner.")
    private int seconds = 30;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "A server on another machine, with --port.")
    private @Nullable String host;

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Override
    public Integer call() throws InterruptedException {
        if (count < 1 || count > Swarm.MAX_BOTS || seconds < 1) {
            throw new ProblemException(
                    "There can be 1 to " + Swarm.MAX_BOTS + " bots, for 1 second or more.", "Check -n and --seconds.");
        }
        InetSocketAddress server;
        String played;
        if (host == null) {
            Status status = options.call(AdminClient::status);
            if (status.addresses().isEmpty()) {
                throw new ProblemException("The server is not running.", "Start it with lanyard ctl start.");
            }
            // Loopback is last, where the server listens on it at all.
            URI address = URI.create(
                    "tcp://" + status.addresses().get(status.addresses().size() - 1));
            server = new InetSocketAddress(address.getHost(), address.getPort());
            played = Objects.requireNonNullElse(game, status.gamePath());
        } else {
            server = new InetSocketAddress(host, options.overrides().get(Keys.PORT));
            played = Objects.requireNonNullElse(game, Launch.DEFAULT_GAME);
        }
        try (Swarm swarm = new Swarm(Launch.of(played).game(), server, options.overrides(), BotsCommand::print)) {
            print(count + " bots join " + server.getHostString() + ":" + server.getPort() + " for " + seconds + " s."
                    + (swarm.hasBehaviour() ? "" : " The game has no Bot class, so they only log in."));
            return play(swarm);
        } catch (GameException e) {
            throw new ProblemException(String.valueOf(e.getMessage()), "Name the game that the server runs.");
        }
    }

    private int play(Swarm swarm) throws InterruptedException {
        long start = System.nanoTime();
        BotTotals before = swarm.figures();
        swarm.add(count);
        Thread onInterrupt = new Thread(() -> {
            summarise(swarm.figures(), start);
            swarm.logOut();
        });
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        for (int second = 1; second <= seconds && before.ended() < count; second++) {
            TimeUnit.NANOSECONDS.sleep(start + TimeUnit.SECONDS.toNanos(second) - System.nanoTime());
            BotTotals now = swarm.figures();
            System.out.printf(
                    Locale.ROOT,
                    "%4d s  %d of %d in  %,9d sent/s  %,9d received/s  %,d errors%n",
                    second,
                    now.online(),
                    count,
                    now.sent() - before.sent(),
                    now.received() - before.received(),
                    now.errors());
            before = now;
        }
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        summarise(before, start);
        return before.online() == count ? 0 : 1;
    }

    private void summarise(BotTotals figures, long start) {
        double elapsed = (System.nanoTime() - start) / 1e9;
        System.out.printf(
                Locale.ROOT,
                "%n%d of %d bots in after %.0f s%nsent       %,d (%,.0f a second)%nreceived   %,d (%,.0f a second), of which %,d errors%n",
                figures.online(),
                count,
                elapsed,
                figures.sent(),
                figures.sent() / elapsed,
                figures.received(),
                figures.received() / elapsed,
                figures.errors());
        if (figures.resumes() > 0) {
            System.out.printf(Locale.ROOT, "resumed    %,d times after a drop%n", figures.resumes());
        }
        printLatency("requests", figures.requestMicros());
        printLatency("heartbeats", figures.heartbeatMicros());
        figures.problems().forEach((problem, times) -> print(times + " x " + problem));
    }

    private static void printLatency(String what, Histogram micros) {
        if (micros.getTotalCount() > 0) {
            System.out.printf(
                    Locale.ROOT,
                    "%-10s p50 %.2f ms, p90 %.2f ms, p99 %.2f ms, worst %.2f ms%n",
                    what,
                    micros.getValueAtPercentile(50) / 1e3,
                    micros.getValueAtPercentile(90) / 1e3,
                    micros.getValueAtPercentile(99) / 1e3,
                    micros.getMaxValue() / 1e3);
        }
    }

    private static void print(String line) {
        System.out.println(LogText.spelledOut(line));
    }
}
