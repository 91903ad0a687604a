package dev.lanyard.link.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.ledger.Ledger;
import dev.lanyard.harness.RedisServer;
import dev.lanyard.harness.ServeProcess;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Gateways, a game and bots, a tenth of which fight over a name. */
class NodeKillsIT {
    private static final int BOTS = Integer.getInteger("nodes.bots", 30);
    private static final int NAMES = BOTS - BOTS / 10;

    /** Each of these gateways is killed once, and one more never is. */
    private static final int KILLED = Integer.getInteger("nodes.kills", 1);

    private final List<ServeProcess> nodes = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<Void>> playing = new ArrayList<>();
    private final List<Bookkeeper.Account> accounts = IntStream.range(0, NAMES)
            .mapToObj(n -> new Bookkeeper.Account("bot" + n))
            .toList();

    @AfterEach
    void stop() {
        threads.shutdownNow();
        nodes.forEach(ServeProcess::close);
    }

    @Test
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void asNodesAndRedisAreKilledEveryRequestIsAnsweredOnceNoNameIsInTwiceAndNoSaveIsLost() throws Exception {
        try (RedisServer redis = new RedisServer().start()) {
            for (int node = 0; node < KILLED + 2; node++) {
                nodes.add(ServeProcess.of(Ledger.class)
                        .only(node == 0 ? Role.GAME : Role.GATEWAY)
                        .set("bus.redis", redis.url())
                        .set("bus.timeoutSeconds", 2)
                        .spawn());
            }
            nodes.forEach(ServeProcess::awaitRunning);
            ServeProcess game = nodes.get(0);
            List<ServeProcess> gateways = nodes.subList(1, nodes.size());
            Bookkeeper.Run run = new Bookkeeper.Run(
                    gateways.stream().map(ServeProcess::port).toList(),
                    new AtomicIntegerArray(gateways.size()),
                    new AtomicBoolean(),
                    new LongAdder());
            for (int bot = 0; bot < BOTS; bot++) {
                accounts.get(bot % NAMES).contested = bot >= NAMES;
                playing.add(threads.submit(new Bookkeeper(accounts.get(bot % NAMES), bot % gateways.size(), run)));
            }
            awaitEveryonePlaying(game);

            List<Runnable> kills = new ArrayList<>();
            for (int i = 0; i < KILLED; i++) {
                int gateway = i;
                kills.add(() -> {
                    run.deaths().incrementAndGet(gateway);
                    gateways.get(gateway).killAndAwaitRestart(Role.GATEWAY);
                    run.deaths().incrementAndGet(gateway);
                });
            }
            kills.add(KILLED / 2, () -> {
                long errors = run.errors().sum();
                game.killAndAwaitRestart(Role.GAME);
                awaitEveryonePlaying(game);
                assertThat(run.errors().sum())
                        .as("requests that failed in the recovery")
                        .isEqualTo(errors);
            });
            kills.add(KILLED / 2 + 1, () -> {
                redis.kill();
                redis.start();
            });
            for (Runnable kill : kills) {
                kill.run();
                awaitEveryonePlaying(game);
            }

            run.done().set(true);
            for (Future<Void> bot : playing) {
                bot.get();
            }

            assertThat(ServeProcess.process(game.status(), Role.GAME).restarts())
                    .isEqualTo(1);
        }
    }

    /** Until every name has had a later entry saved than any so far, and is in exactly once. */
    private void awaitEveryonePlaying(ServeProcess game) {
        Map<Bookkeeper.Account, Integer> sent =
                accounts.stream().collect(Collectors.toMap(account -> account, account -> account.sent.get()));
        ServeProcess.patiently().until(() -> {
            for (Future<Void> bot : playing) {
                if (bot.isDone()) {
                    bot.get();
                }
            }
            return accounts.stream().allMatch(account -> account.banked.get() > sent.get(account));
        });
        game.awaitStatus(status -> status.players().stream()
                .map(PlayerStatus::name)
                .filter(name -> !name.isEmpty())
                .sorted()
                .toList()
                .equals(accounts.stream().map(account -> account.name).sorted().toList()));
    }
}
