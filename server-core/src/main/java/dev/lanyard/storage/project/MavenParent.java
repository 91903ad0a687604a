package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lanyard.api.Controller;
import dev.lanyard.files.FileTree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Keeps up the parent of a game's {@code pom.xml}, and a copy of Lanyard's classes and of the API's sources beside it.
 * With these, Maven and IDEs build the folder wherever it is moved, although Lanyard is in no repository.
 */
final class MavenParent {
    private static final String PATH = ".lanyard/pom.xml";
    private static final Pattern LIBRARY = Pattern.compile(
            "^ +(?!dev\\.lanyard:)([\\w.-]+):([\\w.-]+):jar:([\\w.-]+):(?:compile|runtime)", Pattern.MULTILINE);
    private static final Set<String> API_LIBRARIES = Set.of("jspecify", "slf4j-api", "protobuf-java");

    private MavenParent() {}

    static List<Path> ownCode() {
        return List.of(FileTree.origin(Controller.class), FileTree.origin(MavenParent.class));
    }

    /** Gives a new game its {@code pom.xml}. */
    static void adopt(GameFolder game) throws IOException {
        String name = String.valueOf(game.root().getFileName())
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        Files.writeString(
                game.root().resolve("pom.xml"),
                resource("game-pom.xml").replace("@NAME@", name.isEmpty() ? "game" : name));
        refresh(game, Fingerprint.ofLanyard());
    }

    /** Follows a change of Lanyard's version or of the game's libraries, if the game uses this parent. */
    static void refresh(GameFolder game, String lanyard) throws IOException {
        Path own = game.root().resolve("pom.xml");
        if (!Files.exists(own) || !new String(Files.readAllBytes(own), UTF_8).contains(PATH)) {
            return;
        }
        StringBuilder dependencies = new StringBuilder(local("lanyard", lanyard, ".lanyard/lanyard.jar"));
        List<String> jars = game.tree(GameFolder.LIB).names(".jar");
        for (int i = 0; i < jars.size(); i++) {
            dependencies.append(local("lib-" + (i + 1), "1", GameFolder.LIB + "/" + jars.get(i)));
        }
        String text = resource("parent-pom.xml");
        for (MatchResult library :
                LIBRARY.matcher(resource("libraries.txt")).results().toList()) {
            String scope = API_LIBRARIES.contains(library.group(2)) ? "provided" : "test";
            dependencies.append(
                    dependency(library.group(1), library.group(2), library.group(3), "<scope>" + scope + "</scope>"));
            text = text.replace("@" + library.group(2) + "@", library.group(3));
        }
        text = text.replace("@DEPENDENCIES@", dependencies.toString().strip());

        Path parent = game.root().resolve(PATH);
        Path jar = game.own().resolve("lanyard.jar");
        Path sources = game.own().resolve("lanyard-sources.jar");
        if (!Files.exists(jar)
                || !Files.exists(sources)
                || !Files.exists(parent)
                || !new String(Files.readAllBytes(parent), UTF_8).contains(lanyard)) {
            FileTree.write(jar, jarOf(ownCode()));
            FileTree.write(sources, jarOf(List.of(Installation.current().sources())));
        }
        FileTree.write(parent, text.getBytes(UTF_8));
    }

    private static String local(String name, String version, String path) {
        return dependency(
                "dev.lanyard.local",
                name,
                version,
                "<scope>system</scope><systemPath>${game.folder}/"
                        + path.replace("&", "&amp;").replace("<", "&lt;") + "</systemPath>");
    }

    private static String dependency(String group, String name, String version, String rest) {
        return "    <dependency><groupId>" + group + "</groupId><artifactId>" + name + "</artifactId><version>"
                + version + "</version>" + rest + "</dependency>\n";
    }

    /** The same code gives the same bytes, so that version control sees no change. */
    private static byte[] jarOf(List<Path> jarsOrFolders) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            for (Path code : jarsOrFolders) {
                try (FileTree tree = FileTree.open(code)) {
                    for (String name : tree.names("")) {
                        if (!name.startsWith("META-INF/") || name.startsWith("META-INF/services/")) {
                            ZipEntry entry = new ZipEntry(name);
                            entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                            jar.putNextEntry(entry);
                            jar.write(tree.read(name));
                        }
                    }
                }
            }
        }
        return bytes.toByteArray();
    }

    private static String resource(String name) throws IOException {
        try (InputStream text = requireNonNull(MavenParent.class.getResourceAsStream(name), name)) {
            return new String(text.readAllBytes(), UTF_8);
        }
    }
}
