package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Makes new game folders from the bundled examples. */
public final class Templates {
    public static final String DEFAULT = "starter";

    private static final String PACKAGE = "mygame";

    /** What the folder may hold already and still count as empty. */
    private static final Set<String> HARMLESS = Set.of(".git", ".DS_Store", "desktop.ini", "Thumbs.db");

    private Templates() {}

    /** Their names, the default first. */
    public static List<String> names() {
        String[] names = Installation.current().templates().toFile().list();
        return Arrays.stream(names == null ? new String[0] : names)
                .sorted(Comparator.comparing((String name) -> !name.equals(DEFAULT))
                        .thenComparing(name -> name))
                .toList();
    }

    /**
     * Makes a game that runs as it is.
     *
     * @throws ProblemException if there is no such template, or the folder has files in it
     */
    public static GameFolder create(Path folder, String template) {
        if (!names().contains(template)) {
            throw new ProblemException(
                    "There is no template called " + template + ".",
                    "Choose one of " + String.join(", ", names()) + ".");
        }
        GameFolder game = new GameFolder(folder.toAbsolutePath().normalize());
        String[] present = game.root().toFile().list();
        if (present == null ? Files.exists(game.root()) : !HARMLESS.containsAll(List.of(present))) {
            throw new ProblemException(
                    game.root() + " already exists and is not an empty folder.", "Choose another name.");
        }
        try {
            copy(template, game);
            Files.createDirectories(game.root().resolve(GameFolder.LIB));
            Files.writeString(game.root().resolve(".gitignore"), "target/\n.idea/\n*.iml\n");
            FileTree.write(
                    game.web().resolve("lanyard.js"),
                    Files.readAllBytes(Installation.current().webClient()));
            MavenParent.adopt(game);
            GameIdentity.mark(game.root(), UUID.randomUUID().toString());
        } catch (IOException e) {
            throw new ProblemException(game.root() + " cannot be written (" + e + ").", "Choose another place.");
        }
        return game;
    }

    /** Copies an example, moving its classes to a short package of their own. */
    private static void copy(String template, GameFolder game) throws IOException {
        String original = "dev.lanyard.examples." + template;
        FileTree files = FileTree.folder(Installation.current().templates().resolve(template));
        for (String name : files.names("")) {
            byte[] content = files.read(name);
            if (name.endsWith(".java") || name.endsWith(".proto")) {
                String text = new String(content, UTF_8);
                // These tests start whole servers from Lanyard's checkout.
                if (text.contains("dev.lanyard.harness")) {
                    continue;
                }
                content = text.replace(original, PACKAGE).getBytes(UTF_8);
            }
            FileTree.write(game.root().resolve(name.replace(original.replace('.', '/'), PACKAGE)), content);
        }
    }
}
