package dev.lanyard.tools.gen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.files.FileTree;
import dev.lanyard.harness.Mono;
import dev.lanyard.storage.project.GameFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorIT {
    @TempDir
    Path folder;

    private Path protos;
    private Path out;

    @BeforeEach
    void writeProtos() throws IOException {
        protos = folder.resolve("协议 files");
        out = folder.resolve("out");
        write("shop.proto", """
                package shop;
                import "lanyard.proto";
                import "google/protobuf/timestamp.proto";
                import "parts/item.proto";
                // Asks for one item.
                message Buy {
                  option (lanyard.id) = 0x10000000;
                  parts.Item item = 1;
                  google.protobuf.Timestamp when = 2;
                  message Done { option (lanyard.id) = 7; }
                }
                """);
        write(
                "parts/item.proto",
                "package parts; option csharp_namespace = \"Parts\"; message Item { string class = 1; }");
    }

    private void write(String name, String text) throws IOException {
        FileTree.write(protos.resolve(name), ("syntax = \"proto3\";\n" + text).getBytes(UTF_8));
    }

    private String generate(Path game, String namespace) {
        return new Generator(game, out, folder.resolve("web"), namespace).run();
    }

    @Test
    void protoFilesBecomeCSharpInTheChosenNamespaceWithTheirIds() {
        assertThat(generate(protos, "My.Net")).startsWith("Wrote 2 messages");

        assertThat(out.toFile().list())
                .containsExactlyInAnyOrder("Messages.cs", "lanyard.proto.cs", "shop.proto.cs", "parts.item.proto.cs");
        assertThat(out.resolve("shop.proto.cs"))
                .content()
                .contains("namespace My.Net {", "global::My.Net.Item", "Asks for one item.");
        assertThat(out.resolve("lanyard.proto.cs")).content().contains("namespace Lanyard.Proto {");
        assertThat(out.resolve("Messages.cs"))
                .content()
                .contains(
                        "Protocol.Protobuf",
                        "Add<global::My.Net.Buy>(268435456,",
                        "Add<global::My.Net.Buy.Types.Done>(7,")
                .doesNotContain("Item", "Heartbeat");
        assertThat(folder.resolve("web/messages.js"))
                .content()
                .contains("BuyDone = { id: 7, name: \"shop.Buy.Done\" }");
    }

    @Test
    void theSerialiserCompilesAgainstTheClientAndProtobufsSignatures() throws IOException {
        generate(protos, "My.Net");

        Mono program =
                Mono.compile(folder, out.resolve("Messages.cs"), Samples.copyResource("ProtobufStandIn.cs", folder));

        assertThat(program.run()).isEqualTo("Protobuf");
    }

    @Test
    void withNoNamespaceChosenAFileKeepsItsOwn() {
        generate(protos, "");

        assertThat(out.resolve("shop.proto.cs")).content().contains("namespace GameMessages {", "global::Parts.Item");
    }

    @Test
    void aPrebuiltProtobufGameNeedsNoProtoFiles() throws IOException {
        Path game = Files.move(
                protos, Files.createDirectories(folder.resolve("game/src/main")).resolve("proto"));
        FileTree.write(game.resolveSibling("java/A.java"), "class A {}".getBytes(UTF_8));

        assertThat(generate(new GameFolder(folder.resolve("game")).build().classes(), "My.Net"))
                .startsWith("Wrote 2 messages");

        assertThat(out.resolve("parts.item.proto.cs")).content().contains("class Item");
    }

    @Test
    void twoPackagesThatWouldShareANameAreRefused() throws IOException {
        write("bag.proto", "package bag; message Item {}");

        assertThatThrownBy(() -> generate(protos, "My.Net"))
                .hasMessageContainingAll("bag.proto", "parts/item.proto", "Item");
    }

    @Test
    void whatWasGeneratedFromADeletedFileGoesAndTheUsersOwnFilesStay() throws IOException {
        write("old.proto", "message Old {}");
        generate(protos, "");
        Path own = Files.writeString(out.resolve("Mine.cs"), "class Mine {}");
        Files.delete(protos.resolve("old.proto"));

        generate(protos, "");

        assertThat(out.resolve("old.proto.cs")).doesNotExist();
        assertThat(own).exists();
    }

    @Test
    void aFileOfTheUsersIsNeverOverwritten() throws IOException {
        Path own = Files.writeString(Files.createDirectories(out).resolve("Messages.cs"), "class Messages {}");

        assertThatThrownBy(() -> generate(protos, "")).hasMessageContaining("Messages.cs is in the way");

        assertThat(out.toFile().list()).containsExactly("Messages.cs");
        assertThat(own).hasContent("class Messages {}");
    }

    @Test
    void aFolderThatIsNoUnityProjectGetsNothing() {
        assertThatThrownBy(() -> UnityProject.install(protos, folder.resolve("lanyard.toml")))
                .hasMessageContaining("is not a Unity project");

        assertThat(protos.resolve("Packages")).doesNotExist();
    }

    @Test
    void installingIntoUnityAgainKeepsWhatWasChangedInThePackage() throws IOException {
        Path unity = folder.resolve("unity");
        Path settings = folder.resolve("lanyard.toml");
        Files.createDirectories(unity.resolve("Assets"));
        Files.createDirectories(unity.resolve("ProjectSettings"));
        UnityProject.install(unity, settings);
        UnityProject.install(unity, settings);
        assertThat(unity.resolve("LanyardReplaced")).doesNotExist();
        Path embedded = unity.resolve("Packages")
                .resolve(unity.resolve("Packages").toFile().list()[0]);
        String client = "Runtime/Core/LanyardClient.cs";

        Files.writeString(embedded.resolve(client), "edited");
        assertThat(UnityProject.install(unity, settings)).contains("kept in " + unity.resolve("LanyardReplaced/1"));
        Files.writeString(embedded.resolve("Mine.cs"), "added");
        UnityProject.install(unity, settings);

        assertThat(unity.resolve("LanyardReplaced/1/" + client)).hasContent("edited");
        assertThat(unity.resolve("LanyardReplaced/2/Mine.cs")).hasContent("added");
        assertThat(embedded.resolve(client)).content(UTF_8).contains("class LanyardClient");
        assertThat(embedded.resolve("Mine.cs")).doesNotExist();
    }
}
