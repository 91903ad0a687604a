package dev.lanyard.game.reload;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a running server does with edits to state, with ordinary Java in it, and with a great deal of it. */
class LiveStateIT {
    private static final String SOURCE = """
            package mine;

            import dev.lanyard.api.*;
            import java.util.*;

            public final class Mine implements Controller {
                enum Rank { NOVICE, VETERAN }
                static final class Pot { int coins; }
                static final class Grain { int x; int y; }
                @Saved static final class Purse { int gold = 10; Rank rank = Rank.NOVICE; }
                @RoomType static final class Hall { int chests; Pot pot = new Pot(); }
                @PlayerState static final class Hand { Pot pot; }
                @GameState static final class Stock {
                    Map<Rank, Integer> counts = new EnumMap<>(Rank.class);
                    List<String> names;
                    List<Grain> sand = new ArrayList<>();
                }

                @Message(2) record Earn(int amount) {}
                @Message(2) record Earned(int total, int found, int inRoom, int inHand) {}
                @Message(3) record Hoard(int grains) {}
                @Message(3) record Hoarded(int grains) {}

                @Handle void earn(Player player, Earn earn, Purse purse, Hand hand, Game game) {
                    Room<Hall> room = game.roomWithSpace(Hall.class);
                    if (player.room().isEmpty()) {
                        player.enter(room);
                        hand.pot = room.state().pot;
                    }
                    purse.rank = Rank.VETERAN;
                    hand.pot.coins++;
                    player.send(new Earned(purse.gold += earn.amount(), ++room.state().chests, room.state().pot.coins, hand.pot.coins));
                }

                @Handle void hoard(Player player, Hoard hoard, Stock stock) {
                    stock.counts.merge(Rank.NOVICE, 12 / hoard.grains(), Integer::sum);
                    /*more*/
                    for (int i = 0; i < hoard.grains(); i++) {
                        stock.sand.add(new Grain());
                    }
                    player.send(new Hoarded(stock.sand.size()));
                }
            }
            """;

    @TempDir
    Path game;

    @TempDir
    Path scratch;

    private void save(String source) throws IOException {
        Files.writeString(
                Files.createDirectories(game.resolve("src/main/java/mine")).resolve("Mine.java"), source);
    }

    private ServeProcess.Builder server() {
        return ServeProcess.of(game.toString()).data(scratch.resolve("data"));
    }

    private static String earn(WireClient client, int amount) {
        JsonNode reply = client.call(2, "amount", amount);
        return Stream.of("total", "found", "inRoom", "inHand")
                .map(field -> reply.path(field).asText())
                .collect(Collectors.joining(" "));
    }

    private Reply reload(ServeProcess server, String source) throws IOException {
        save(source);
        return server.execute(new Command.Reload());
    }

    @Test
    void anEditThatWouldLoseASaveStopsAReloadARestartAndAStartUntilItSaysWhatItMeans() throws IOException {
        save(SOURCE);
        String renamed = SOURCE.replace("VETERAN", "EXPERT").replace("gold", "coins");
        try (ServeProcess server = server().start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            assertThat(earn(ann, 4990)).isEqualTo("5000 1 1 1");

            assertThat(reload(server, renamed).text()).contains("@Was(\"gold\")", "@Was(\"VETERAN\")");
            assertThat(server.execute(new Command.Anyway(new Command.Reload())).ok())
                    .isFalse();
            Reply restart = server.execute(new Command.Restart(false));
            assertThat(restart.ok()).isFalse();
            assertThat(restart.text()).contains("@Was(\"gold\")");
            assertThat(earn(ann, 0)).isEqualTo("5000 2 2 2");
            assertThat(server.lanyard("ctl", "stop").status()).isZero();
        }
        try (ServeProcess server = server().spawn()) {
            server.awaitOutput("@Was(\"gold\")");
        }
        save(renamed.replace("EXPERT }", "@Was(\"VETERAN\") EXPERT }")
                .replace("int coins = 10", "@Was(\"gold\") int coins = 10"));
        try (ServeProcess server = server().start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            assertThat(earn(ann, 0)).startsWith("5000 ");
            assertThat(server.lanyard("ctl", "backups").out()).contains("edit");
        }
    }

    @Test
    void aReloadThatWouldEmptyARoomIsHeldAndWhatTwoOwnersShareStaysOneThroughIt() throws IOException {
        save(SOURCE);
        try (ServeProcess server = server().start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            assertThat(earn(ann, 0)).isEqualTo("10 1 1 1");

            assertThat(reload(server, SOURCE.replace("chests", "crates")).text())
                    .contains("Hall/chests", "reload anyway");
            assertThat(server.status().debugging().reloadHeld()).isTrue();
            assertThat(earn(ann, 0)).isEqualTo("10 2 2 2");

            assertThat(server.lanyard("ctl", "reload", "anyway").status()).isZero();
            assertThat(earn(ann, 0)).isEqualTo("10 1 3 3");

            Path recording = scratch.resolve("bug.lanyard");
            assertThat(server.execute(new Command.MarkBug("", recording.toString()))
                            .ok())
                    .isTrue();
            assertThat(server.lanyard("replay", recording.toString(), game.toString())
                            .out())
                    .contains("The output is the same");
        }
    }

    @Test
    void whatCannotBeCarriedIsABannerWithItsPathAndAFixCanBeReloaded() throws IOException {
        save(SOURCE);
        try (ServeProcess server = server().start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ann.call(3, "grains", 1);
            assertThat(server.execute(new Command.State()).text()).contains("\"NOVICE\" : 12");
            assertThat(reload(
                                    server,
                                    SOURCE.replace("/*more*/", "stock.sand.add(new Grain() { int extra = 1; });")
                                            .replace("static final class Grain", "static class Grain"))
                            .ok())
                    .isTrue();
            assertThat(server.status().alerts()).isEmpty();

            ann.call(3, "grains", 1);
            assertThat(server.execute(new Command.State()).ok()).isTrue();
            assertThat(server.awaitStatus(status -> !status.alerts().isEmpty())
                            .alerts()
                            .toString())
                    .contains("Game/Stock/sand/1");

            save(SOURCE);
            assertThat(server.execute(new Command.Anyway(new Command.Reload())).ok())
                    .isTrue();
            assertThat(ann.call(3, "grains", 1).get("grains").asInt()).isEqualTo(4);
            assertThat(server.status().alerts()).isEmpty();
        }
    }

    @Test
    void noToolEndsAGameWhoseStateFillsMuchOfItsMemory() throws IOException {
        save(SOURCE);
        try (ServeProcess server = server().set("game.memoryMb", 128).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            long pid = server.child(Role.GAME).pid();
            List<String> refusals = new ArrayList<>();
            for (int held = 400_000; held <= 2_400_000; held += 400_000) {
                assertThat(ann.call(3, "grains", 400_000).get("grains").asInt()).isEqualTo(held);
                assertThat(ann.call(3, "grains", 0).get("retCode").asInt()).isEqualTo(9003);
                Stream.of(new Command.State(), new Command.Reload(), new Command.MarkBug("", null))
                        .map(server::execute)
                        .filter(reply -> !reply.ok())
                        .forEach(reply -> refusals.add(reply.text()));
            }
            assertThat(refusals).isNotEmpty().allMatch(text -> text.contains("too large"));
            assertThat(server.child(Role.GAME).pid()).isEqualTo(pid);
        }
    }
}
