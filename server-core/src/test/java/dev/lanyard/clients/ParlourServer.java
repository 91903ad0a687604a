package dev.lanyard.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.fixtures.parlour.Parlour;
import dev.lanyard.fixtures.parlour.binary.BinaryParlour;
import dev.lanyard.fixtures.parlour.text.JsonParlour;
import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.settings.Keys;
import dev.lanyard.tools.gen.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The parlour in one protocol, with what {@code lanyard gen} writes for it.
 *
 * @param generated the folder of that code
 */
record ParlourServer(boolean json, ServeProcess process, Path generated, String messageHash) {
    static final int HELD_REQUESTS = 20;

    static ParlourServer start(boolean json, Path folder) throws IOException {
        Path game = Fixtures.game(
                json ? JsonParlour.class : BinaryParlour.class, Fixtures.game(Parlour.class, folder.resolve("game")));
        Path generated = folder.resolve("generated");
        new Generator(game, generated, generated, "").run();
        Matcher hash =
                Pattern.compile("messageHash = \"(\\w+)\"").matcher(Files.readString(generated.resolve("messages.js")));
        assertThat(hash.find()).isTrue();
        ServeProcess process = ServeProcess.of(game.toString())
                .set(Keys.HELD_MESSAGES.key(), HELD_REQUESTS)
                .start();
        return new ParlourServer(json, process, generated, hash.group(1));
    }
}
