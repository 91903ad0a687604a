package dev.lanyard.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.files.FileTree;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportedGameIT {
    private static final String SOURCE = """
            package shop;
            import dev.lanyard.api.*;

            public final class Shop implements Controller {
                @Row("items") record Item(String id, int price) {}
                @Message(2) record Ask(String id) {}
                @Message(2) record Price(int gold) {}

                @Handle void ask(Player player, Ask ask, Table<Item> items) {
                    player.send(new Price(items.get(ask.id()).price()));
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void anExportRunsWithItsTablesAndItsPageAndWithoutTheOriginal() throws IOException {
        write("shop/src/main/java/shop/Shop.java", SOURCE);
        write("shop/data/items.csv", "id,price\nkey,7\n");
        write("shop/web/index.html", "<h1>Shop</h1>");
        Path export = folder.resolve("playtest.zip");
        try (ServeProcess server =
                ServeProcess.of(folder.resolve("shop").toString()).start()) {
            assertThat(server.execute(new Command.Export(export.toString())).ok())
                    .isTrue();
        }
        FileTree.delete(folder.resolve("shop"));
        try (FileTree zip = FileTree.open(export)) {
            zip.copyTo(folder.resolve("unpacked"), "");
        }

        try (ServeProcess server = ServeProcess.of(
                                folder.resolve("unpacked/game").toString())
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann");
                InputStream page = URI.create("http://127.0.0.1:" + server.port() + "/")
                        .toURL()
                        .openConnection(Proxy.NO_PROXY)
                        .getInputStream()) {
            assertThat(ann.call(2, "id", "key").get("gold").asInt()).isEqualTo(7);
            assertThat(page).hasContent("<h1>Shop</h1>");
        }
    }

    private void write(String name, String text) throws IOException {
        FileTree.write(folder.resolve(name), text.getBytes(StandardCharsets.UTF_8));
    }
}
