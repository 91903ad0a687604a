package dev.lanyard.game.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.game.recovery.Trader.Answer;
import dev.lanyard.harness.Disk;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.wire.Codes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where recovery cannot be exact, the game starts from saves that agree with one another. */
class UnrecoverableIT {
    private static final int TRADERS = 100;

    @TempDir
    Path folder;

    private static void awaitAlert(ServeProcess server, String... parts) {
        server.awaitStatus(status ->
                status.alerts().stream().anyMatch(alert -> Stream.of(parts).allMatch(alert::contains)));
    }

    private static void payAround(List<Trader> traders) {
        for (int i = 0; i < traders.size(); i++) {
            traders.get(i).send(traders.get((i + 1) % traders.size()).name);
        }
        traders.forEach(Trader::answer);
    }

    @Test
    void aGameThatRollsItsOwnDiceOrWritesAFileIsWarnedOfAndRestartsWithAllItsGold(@TempDir Path scratch)
            throws Exception {
        String dice = "version += Math.random();";
        Guild guild = new Guild(folder).edit(Guild.MORE, dice);
        List<Trader> traders = new ArrayList<>();
        try (ServeProcess server = guild.server().set("game.saveSeconds", 3600).start()) {
            IntStream.range(0, TRADERS).forEach(n -> traders.add(new Trader(server, "trader" + n)));
            awaitAlert(server, "Guild.java:", "Math.random");
            payAround(traders);
            // The first to leave takes along gold that the others have not saved.
            traders.get(0).logOut();
            traders.remove(0).close();
            ServeProcess.patiently().until(() -> Guild.savedOrders(server) > 0);
            payAround(traders);

            server.killAndAwaitRestart(Role.GAME);
            server.awaitOutput("cannot be recovered", "journal/1");
            traders.forEach(trader -> trader.awaitNotice(Codes.GAME_RESTARTED));
            assertThat(traders.get(0).look()).returns(true, Answer::rejoined).returns(1, Answer::deals);
            traders.add(new Trader(server, "trader0"));
            Trader.assertGoldIsConserved(traders);
            Recordings.awaitCrash(server, 1);

            Path receipts = scratch.resolve("receipts.txt");
            guild.edit(
                    dice,
                    "try (var file = new java.io.FileWriter(\""
                            + receipts.toString().replace('\\', '/') + "\", true)) { file.write(1); }");
            awaitAlert(server, "side effect", "Guild.java:");
            payAround(traders);
            server.killAndAwaitRestart(Role.GAME);
            server.awaitOutput("cannot be recovered", "journal/2", "side effect");
            traders.forEach(trader -> trader.awaitNotice(Codes.GAME_RESTARTED));
            assertThat(receipts).hasSize(TRADERS);
            Trader.assertGoldIsConserved(traders);
            assertThat(server.data().resolve("journal/1")).isNotEmptyDirectory();
        } finally {
            traders.forEach(Trader::close);
        }
    }

    @Test
    void aJournalThatCannotBeWrittenComesBackAndAnOlderCopyOfTheSavesCountsForMoreThanIt(@TempDir Path scratch)
            throws Exception {
        try (ServeProcess server = new Guild(folder).server().start();
                Trader ann = new Trader(server, "ann");
                Trader bob = new Trader(server, "bob")) {
            ProcessHandle game = server.child(Role.GAME);
            Disk.fill(game);
            Trader.tradeThrough(() -> awaitAlert(server, "The journal cannot be written"), ann, bob);
            Disk.free(game);
            server.awaitStatus(status -> status.alerts().isEmpty());
            Trader.tradeThrough(() -> server.killAndAwaitRestart(Role.GAME), ann, bob);

            Answer copied = ann.call("bob");
            assertThat(server.execute(new Command.SaveAll()).ok()).isTrue();
            Path copy = scratch.resolve("saves.db");
            Guild.copySaves(server, copy);
            ann.call("bob");
            assertThat(server.execute(new Command.SaveAll()).ok()).isTrue();
            ann.call("bob");
            server.killAll();
            Files.deleteIfExists(server.data().resolve("saves.db-wal"));
            Files.copy(copy, server.data().resolve("saves.db"), StandardCopyOption.REPLACE_EXISTING);

            server.startAgain().awaitOutput("cannot be recovered", "saves");
            try (Trader again = new Trader(server, "ann")) {
                assertThat(again.look())
                        .isEqualTo(new Answer("one", copied.gold(), copied.orders() + 1, 1, copied.taxes(), false));
            }
        }
    }
}
