package dev.lanyard.tools.gen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.api.Message;
import dev.lanyard.engine.codec.JsonCodec;
import dev.lanyard.harness.Mono;
import dev.lanyard.harness.NodeJs;
import dev.lanyard.harness.Programs;
import dev.lanyard.tools.gen.Zoo.Everything;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonGenIT {
    private static final MessageSchema ZOO = SchemaReader.read(List.of(Everything.class));

    private final JsonCodec codec = new JsonCodec();

    @TempDir
    Path folder;

    @Test
    void generatedCSharpReadsWhatTheServerWritesAndWritesWhatItReads() throws Exception {
        Path sent = Files.write(
                folder.resolve("sent.json"), codec.encode(Zoo.full()).body());

        List<String> printed = Samples.compileAsInUnity(folder, "RoundTrip.cs", JsonCSharp.of(ZOO, "My.Net"))
                .run(sent.toString())
                .lines()
                .toList();

        byte[] back = printed.get(0).getBytes(UTF_8);
        assertThat(new String(
                        codec.encode(codec.decode(Everything.class, back, 0, back.length))
                                .body(),
                        UTF_8))
                .isEqualTo(Files.readString(sent));
        assertThat(printed.get(1)).as("a new message is the zero value").isEqualTo(printed.get(2));
        byte[] zero = printed.get(1).getBytes(UTF_8);
        assertThat(codec.decode(Everything.class, zero, 0, zero.length).team()).isEqualTo(Zoo.Team.BLUE);
        assertThat(printed.get(3)).isEqualTo("(0.5, -2, 3) 1 True 2 1 3 30 4");
        assertThat(printed.get(4)).as("compared by content, as a view does").isEqualTo("True False");
        assertThat(new ObjectMapper().readTree(printed.get(5)))
                .as("parsed and written again, as for a view that another library decodes")
                .isEqualTo(new ObjectMapper().readTree(sent.toFile()));
    }

    @Test
    void generatedCSharpNeedsNothingFromUnity() throws IOException {
        Files.writeString(folder.resolve("Messages.cs"), JsonCSharp.of(ZOO, "My.Net"));
        Files.writeString(
                folder.resolve("Main.cs"),
                "class Program { static void Main() => System.Console.Write(My.Net.Messages.Serializer.Protocol); }");

        assertThat(Mono.compile(folder, folder).run()).isEqualTo("Json");
    }

    @Test
    void plainJavaScriptImportsTheIds() throws IOException {
        Files.writeString(folder.resolve("messages.mjs"), WebModule.ofJson(ZOO).get("messages.js"));
        Path main = Files.writeString(
                folder.resolve("main.mjs"),
                "import { Everything } from './messages.mjs'; console.log(`${Everything.id}`);");

        assertThat(Programs.run(new ProcessBuilder(Programs.require("node"), main.toString())))
                .isEqualToIgnoringNewLines("20");
    }

    @Test
    void typeScriptChecksHowTheClientUsesTheMessages() throws IOException {
        new OutputFolder(folder, WebModule.ofJson(ZOO)).write();
        Files.copy(Programs.ROOT.resolve("target/app/clients/web/lanyard.js"), folder.resolve("lanyard.js"));

        NodeJs.checkTypes(Samples.copyResource("usage.ts", folder));
    }

    @Message(2)
    record Anything(List<Object> things) {}

    @Message(2)
    record Dated(Instant when) {}

    @Message(2)
    record Perhaps(Optional<String> text) {}

    @Message(2)
    record Open(Runnable action) {}

    @Message(2)
    record ListKeys(Map<List<String>, String> map) {}

    record Growing<T>(@Nullable Growing<List<T>> more) {}

    @Message(2)
    record Endless(Growing<String> start) {}

    @ParameterizedTest
    @CsvSource({
        "Anything, Anything.things holds a Object",
        "Dated, Keep a long of milliseconds",
        "Perhaps, Mark the field @Nullable",
        "Open, Open.action holds a Runnable",
        "ListKeys, ListKeys.map holds a map with such keys",
        "Endless, Growing.more holds a Growing"
    })
    void aTypeThatClientsCannotHaveIsNamedWithWhatToUse(String message, String error) throws ClassNotFoundException {
        Class<?> type = Class.forName(JsonGenIT.class.getName() + "$" + message);

        assertThatThrownBy(() -> SchemaReader.read(List.of(type)))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(error);
    }
}
