package dev.lanyard.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.harness.Mono;
import dev.lanyard.harness.NodeJs;
import dev.lanyard.harness.Programs;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.tools.gen.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both clients, built from a game's messages and still running when a reload has added to those in every way. */
class NewerServerIT {
    /** What follows "//new" is there only after the reload. */
    private static final String SOURCE = """
            package market;
            import dev.lanyard.api.*;
            import java.util.*;

            public final class Market implements Controller {
                enum Fruit {
                    //new KIWI, LIME {},
                    APPLE, PEAR
                }
                sealed interface Offer {}
                record Sale(
                        //new boolean today,
                        float price) implements Offer {}
                record Plot(
                        //new int floor,
                        int row, Fruit grows) {}
                //new record Swap(Fruit wanted, long serial) implements Offer {}

                @PlayerState static final class Basket { int visits; }
                //new @RoomType(matchmaking = true) static final class Cellar {}

                @Message(2) record Visit() {}
                @Message(3) record Stall(
                        //new String sign,
                        int visits, List<Fruit> fruits, Map<Fruit, Integer> stock, List<Offer> offers,
                        Map<Plot, Fruit> plots, long seed, double[] odds, String name) {}
                @Message(4) record Heard(String text) {}
                @Message(5) record Count(byte tiny, int whole, long large, float part) {}
                @Message(6) record Gold(
                        int gold //old
                        //new long gold
                ) {}
                //new @Message(7) record Rumour(Fruit about) {}
                //new @Message(8) record Weather(Fruit ripe) {}

                @View Stall stall(Basket basket) {
                    List<Offer> offers = new ArrayList<>(List.of(new Sale(
                            //new false,
                            Float.POSITIVE_INFINITY)));
                    //new offers.add(new Swap(Fruit.LIME, Long.MAX_VALUE));
                    Map<Fruit, Integer> stock = new TreeMap<>();
                    for (Fruit fruit : Fruit.values()) stock.put(fruit, basket.visits);
                    return new Stall(
                            //new "open",
                            basket.visits, List.of(Fruit.values()), stock, offers,
                            Map.of(new Plot(
                                    //new 0,
                                    basket.visits, Fruit.values()[0]), Fruit.values()[1]),
                            Long.MIN_VALUE + 1 + basket.visits, new double[] {basket.visits, Double.NaN, 1e300}, "NaN");
                }
                //new @View Weather weather(Basket basket) { return new Weather(Fruit.KIWI); }

                @Handle void visit(Player player, Visit visit, Basket basket, Game game) {
                    basket.visits++;
                    //new player.enter(game.roomWithSpace(Cellar.class));
                    //new player.send(new Rumour(Fruit.KIWI));
                    //new player.send(new Gold(3_000_000_000L));
                }
                @Handle void echo(Player player, Stall sent, Basket basket) {
                    Stall own = stall(basket);
                    boolean same = sent.fruits().equals(own.fruits()) && sent.stock().equals(own.stock())
                            && sent.offers().equals(own.offers()) && sent.plots().equals(own.plots())
                            && sent.seed() == own.seed()
                            && Arrays.equals(sent.odds(), own.odds()) && sent.name().equals(own.name());
                    player.reply(new Heard(same ? "intact" : sent.toString()));
                }
                @Handle void count(Player player, Count count) { player.reply(new Heard(count.toString())); }
            }
            """;

    private static ServeProcess server;
    private static Puppet csharp;
    private static Puppet javaScript;

    @BeforeAll
    static void logInAndReload(@TempDir Path folder) throws Exception {
        Path game = folder.resolve("game");
        Path source =
                Files.createDirectories(game.resolve("src/main/java/market")).resolve("Market.java");
        Files.writeString(source, SOURCE);
        Path generated = folder.resolve("generated");
        new Generator(game, generated, generated, "").run();
        Path module = Files.copy(generated.resolve("messages.js"), generated.resolve("messages.mjs"));
        server = ServeProcess.of(game.toString()).start();
        String address = "127.0.0.1:" + server.port();
        csharp = new Puppet(Mono.compile(
                        folder,
                        generated,
                        Programs.ROOT.resolve("clients/test/csharp/Commands.cs"),
                        Programs.ROOT.resolve("clients/test/csharp/market"))
                .command(address));
        javaScript =
                new Puppet(NodeJs.command("market.js", address, module.toUri().toString()));
        for (Puppet client : List.of(csharp, javaScript)) {
            client.expect("loggedIn");
            assertThat(client.tell("echo").expect("done ")).isEqualTo("intact");
        }

        Files.writeString(source, SOURCE.replace("//new ", "").replace("int gold //old", ""));
        assertThat(server.execute(new Command.Reload()).ok()).isTrue();
    }

    @AfterAll
    static void stop() {
        csharp.close();
        javaScript.close();
        server.close();
    }

    @Test
    void additionsAndListenersThatAlwaysThrowLeaveTheViewCurrentAndItGoesBackIntact() throws Exception {
        for (Puppet client : List.of(csharp, javaScript)) {
            for (int visits = 1; visits <= 3; visits++) {
                assertThat(client.tell("visit").expect("done "))
                        .isEqualTo(
                                "%1$d visits, watched %1$d, updated %1$d, 4 in stock, in a Cellar".formatted(visits));
            }
            assertThat(client.tell("echo").expect("done ")).isEqualTo("intact");
        }

        assertThat(csharp.tell("unknown").expect("done ")).isEqualTo("KIWI LIME Apple Pear Sale Swap");
        assertThat(csharp.tell("failures").expect("done "))
                .isEqualTo("Field gold is 3000000000, which does not fit an int. | listener | selector");
        assertThat(javaScript.tell("failures").expect("done ")).isEqualTo("listener | selector");
    }

    @Test
    void javaScriptHasNaNAndLargeLongsAsNumbersAndTextAsText() throws Exception {
        assertThat(javaScript.tell("types").expect("done "))
                .isEqualTo("bigint, number NaN, number 1e+300, number Infinity, string NaN");
    }

    @Test
    void whatJavaScriptSendsArrivesIntactOrIsRefusedWithItsField() throws IOException, InterruptedException {
        assertThat(count("part", "NaN").expect("done ")).contains("part=NaN");
        assertThat(count("part", "-Infinity").expect("done ")).contains("part=-Infinity");
        assertThat(count("large", "9007199254740993n").expect("done ")).contains("large=9007199254740993");
        count("whole", "NaN").expect("failed 9002 Field whole");
        count("whole", "1.9").expect("failed 9002 Field whole");
        count("tiny", "200").expect("failed 9002 Field tiny");
        count("part", "1e39").expect("failed 9002 Field part");
        assertThat(count("large", "9007199254740993").expect("failed 9002 Field large"))
                .contains("BigInt");
    }

    private static Puppet count(String field, String number) throws IOException {
        return javaScript.tell("count", field, number);
    }
}
