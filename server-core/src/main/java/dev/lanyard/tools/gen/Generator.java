package dev.lanyard.tools.gen;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.codec.GameMessages;
import dev.lanyard.engine.codec.JsonCodec;
import dev.lanyard.files.FileTree;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.project.GameClasses;
import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.storage.project.Protoc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes one game's client code.
 *
 * @param game a game folder, a jar, a folder of classes, or a folder of .proto files
 * @param csharp the folder for C#
 * @param web the folder for JavaScript and TypeScript
 * @param namespace for C#; empty for the default
 */
public record Generator(Path game, Path csharp, Path web, String namespace) {
    static final String DEFAULT_NAMESPACE = "GameMessages";

    private record Sources(int messages, Map<String, String> csharp, Map<String, String> web) {}

    /**
     * A generator that goes by the settings.
     *
     * @param elsewhere takes the place of the game's folder, if it has none
     */
    public static Generator of(Path game, Settings settings, Path elsewhere) {
        Optional<GameFolder> folder = GameFolder.at(game);
        Path base = folder.map(GameFolder::root).orElse(elsewhere);
        return new Generator(
                game,
                base.resolve(settings.get(Keys.CSHARP_FOLDER)).normalize(),
                folder.map(found -> found.web().resolve("generated")).orElse(base.resolve("generated/web")),
                settings.get(Keys.CSHARP_NAMESPACE));
    }

    /**
     * Writes the files, and says in a sentence what it wrote.
     *
     * @throws ProblemException if the game does not compile or has a type that clients cannot have
     */
    public String run() {
        int messages = write(false, new ArrayList<>());
        return "Wrote " + messages + (messages == 1 ? " message" : " messages") + " as C# to " + csharp
                + " and as JavaScript to " + web + ".";
    }

    /**
     * Brings up to date the folders that have been generated into before, and returns those that changed. It throws as
     * {@link #run} does.
     */
    public List<Path> refresh() {
        List<Path> changed = new ArrayList<>();
        if (Files.isDirectory(csharp) || Files.isDirectory(web)) {
            write(true, changed);
        }
        return changed;
    }

    /** Adds the folders that it writes to the list, and returns the number of messages. */
    private int write(boolean onlyOutdated, List<Path> written) {
        try {
            Sources sources = sources();
            for (OutputFolder folder :
                    List.of(new OutputFolder(csharp, sources.csharp()), new OutputFolder(web, sources.web()))) {
                if (!onlyOutdated || folder.isOutdated()) {
                    folder.write();
                    written.add(folder.path());
                }
            }
            return sources.messages();
        } catch (IOException e) {
            throw new ProblemException("The client code cannot be written (" + e + ").", "Check the folders.");
        } catch (IllegalArgumentException e) {
            throw new ProblemException(String.valueOf(e.getMessage()), "Then generate again.");
        }
    }

    private Sources sources() throws IOException {
        Optional<GameFolder> folder = GameFolder.at(game);
        Path protos = folder.map(GameFolder::protos).orElse(game);
        Path scratch = Files.createTempDirectory("lanyard-gen");
        try {
            Protoc protoc = new Protoc(scratch);
            FileTree tree = FileTree.folder(protos);
            List<String> own = tree.names(".proto");
            if (!own.isEmpty() && tree.names(".class").isEmpty()) {
                return protobuf(
                        new ProtoSchema(protoc.describe(protos, folder.isPresent() ? GameFolder.PROTO + "/" : "")),
                        protoc);
            }
            try (GameClasses loaded = GameClasses.open(game)) {
                GameMessages messages = GameMessages.in(loaded.all());
                return messages.codec() instanceof JsonCodec
                                && !messages.types().isEmpty()
                        ? json(SchemaReader.read(messages.types()))
                        : protobuf(ProtoSchema.of(messages.types()), protoc);
            }
        } finally {
            FileTree.delete(scratch);
        }
    }

    private Sources json(MessageSchema schema) {
        String code = JsonCSharp.of(schema, namespace.isEmpty() ? DEFAULT_NAMESPACE : namespace);
        return new Sources(schema.ids().size(), Map.of(Registry.FILE, code), WebModule.ofJson(schema));
    }

    private Sources protobuf(ProtoSchema schema, Protoc protoc) throws IOException {
        List<ProtoSchema.Entry> messages = schema.messages();
        if (messages.isEmpty()) {
            throw new ProblemException(
                    "There are no messages in " + game + ".",
                    "Give a record @Message(id), or a protobuf message option (lanyard.id).");
        }
        return new Sources(
                messages.size(),
                ProtoCSharp.of(schema, namespace, protoc),
                WebModule.ofProtobuf(messages, schema.hash()));
    }
}
