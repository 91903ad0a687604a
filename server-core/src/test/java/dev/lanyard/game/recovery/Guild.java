package dev.lanyard.game.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A game folder for crashes. Gold only changes hands, nobody calls {@code save}, and a request can ask for trouble. */
final class Guild {
    static final int START_GOLD = 100;
    static final String LOOP = "while (hall.deals >= 0) { Thread.onSpinWait(); }";
    static final String CURSE = "while (hall.cursed) { Thread.onSpinWait(); }";

    /** Where a test can put another statement of the request's handler. */
    static final String MORE = "/*more*/";

    private static final String SOURCE = """
            package guild;
            import dev.lanyard.api.*;
            import java.util.*;
            public final class Guild implements Controller {
                @Saved static final class Purse { int gold = 100; int orders; }
                @Saved @GameState static final class Vault { int taxes; }
                @RoomType(tickMillis = 50) static final class Hall { int deals; boolean cursed; }
                @Message(10) record Echo(int n, String text) {}
                @Message(10) record Echoed(int n, String text) {}

                @OnJoin void join(Player player, Game game) { player.enter(game.roomWithSpace(Hall.class)); }

                @OnTick void tick(Hall hall) { CURSE }

                @Handle void order(Player player, Echo echo, Purse purse, Vault vault, Hall hall, Game game) throws Exception {
                    int n = echo.n();
                    String order = echo.text();
                    purse.orders++;
                    hall.deals++;
                    game.player(order).ifPresent(payee -> {
                        int price = 1 + game.random().nextInt(9);
                        purse.gold -= price + 1;
                        payee.state(Purse.class).gold += price;
                        vault.taxes++;
                    });
                    if (order.equals("!exit")) { System.exit(7); }
                    if (order.equals("!heap")) { for (List<long[]> all = new ArrayList<>(); ; ) { all.add(new long[1 << 17]); } }
                    if (order.equals("!loop")) { LOOP }
                    hall.cursed |= order.equals("!curse");
                    String version = "one";
                    /*more*/
                    String text = version + " " + purse.gold + " " + purse.orders + " " + hall.deals + " " + vault.taxes + " " + player.rejoined();
                    player.send(new Echoed(n, text));
                }
            }
            """.replace("LOOP", LOOP).replace("CURSE", CURSE);

    final Dialect dialect;
    private final Path folder;
    private String source = SOURCE;

    Guild(Path folder) throws IOException {
        this(folder, Dialect.JSON);
    }

    Guild(Path folder, Dialect dialect) throws IOException {
        this.folder = folder;
        this.dialect = dialect;
        if (!dialect.isJson()) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("src/main/proto")).resolve("guild.proto"), """
                    syntax = "proto3";
                    import "lanyard.proto";
                    option java_package = "guild";
                    option java_outer_classname = "Messages";
                    option java_multiple_files = true;
                    message Echo { option (lanyard.id) = 10; int32 n = 1; string text = 2; }
                    message Echoed { option (lanyard.id) = 10; int32 n = 1; string text = 2; }
                    """);
            source = source.replaceAll("@Message.*", "")
                    .replace("echo.n()", "echo.getN()")
                    .replace("echo.text()", "echo.getText()")
                    .replace("new Echoed(n, text)", "Echoed.newBuilder().setN(n).setText(text).build()");
        }
        edit();
    }

    /** Saves the source, with the first of each pair of texts replaced by the second. */
    Guild edit(String... pairs) throws IOException {
        for (int i = 0; i < pairs.length; i += 2) {
            assertThat(source).contains(pairs[i]);
            source = source.replace(pairs[i], pairs[i + 1]);
        }
        Files.writeString(
                Files.createDirectories(folder.resolve("src/main/java/guild")).resolve("Guild.java"), source);
        return this;
    }

    ServeProcess.Builder server() {
        return ServeProcess.of(folder.toString())
                .set("limits.messagesPerSecond", 0)
                .set("limits.idleSeconds", 300)
                .set("game.watchdogMillis", 1000);
    }

    /** How many requests the database knows of. */
    static long savedOrders(ServeProcess server) throws SQLException {
        try (Connection saves = saves(server);
                ResultSet row =
                        saves.createStatement().executeQuery("SELECT total(data ->> 'orders') FROM characters")) {
            row.next();
            return row.getLong(1);
        }
    }

    static void copySaves(ServeProcess server, Path copy) throws SQLException {
        try (Connection saves = saves(server)) {
            saves.createStatement().execute("VACUUM INTO '" + copy + "'");
        }
    }

    private static Connection saves(ServeProcess server) throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + server.data().resolve("saves.db"));
    }
}
