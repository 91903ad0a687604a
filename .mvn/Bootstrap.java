import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Brings {@code target/app} up to date for both launchers, which run this file from source. Its arguments are the
 * checkout, the java command, and optionally {@code --check}, which only exits with 1 if there is work to do.
 */
public final class Bootstrap {
    private final Path root;
    private final String java;
    private final Path app;

    private Bootstrap(Path root, String java) {
        this.root = root;
        this.java = java;
        this.app = root.resolve("target/app");
    }

    public static void main(String[] args) throws InterruptedException {
        Bootstrap build = new Bootstrap(Path.of(args[0]), args[1]);
        try {
            if (args.length > 2) {
                System.exit(build.isBuilt() && build.isPrepared() ? 0 : 1);
            }
            build.update();
        } catch (IOException e) {
            System.err.println("Lanyard could not be built: " + e);
            System.exit(1);
        }
    }

    private void update() throws IOException, InterruptedException {
        Path lockFile = Files.createDirectories(root.resolve("target")).resolve("launcher.lock");
        try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                System.err.println("Waiting for another launch to finish building.");
                lock.lock();
            }
            if (!isBuilt()) {
                build();
            }
            if (!isPrepared()) {
                prepare();
            }
        }
    }

    private boolean isBuilt() throws IOException {
        List<Path> sources = new ArrayList<>(List.of(root.resolve(".mvn"), root.resolve("pom.xml")));
        for (Path parent : List.of(root, root.resolve("examples"))) {
            try (Stream<Path> modules = Files.list(parent)) {
                modules.forEach(module -> Stream.of("pom.xml", "src/main", "web", "unity", "data")
                        .forEach(part -> sources.add(module.resolve(part))));
            }
        }
        return isNewest(app.resolve("built"), sources);
    }

    /** A class archive fits one JDK and one set of jars in one place. */
    private boolean isPrepared() throws IOException {
        Path stamp = app.resolve("prepared");
        return isNewest(stamp, List.of(app.resolve("lib"), Path.of(java)))
                && Files.readString(stamp).equals(owner());
    }

    private String owner() {
        return root + " " + java + "\n";
    }

    /** Builds beside the old application, which a running server still uses and a failed build leaves whole. */
    private void build() throws IOException, InterruptedException {
        System.err.println("Building Lanyard. The first time, this downloads Maven and the libraries.");
        Path next = root.resolve("target/app-next");
        Path old = root.resolve("target/app-old");
        delete(next);
        delete(old);
        // Stamped first, so that a file saved during the build counts as newer.
        Files.createFile(Files.createDirectories(next).resolve("built"));
        List<String> maven = new ArrayList<>(
                File.separatorChar == '\\' ? List.of("cmd", "/c", ".\\mvnw.cmd") : List.of("sh", "./mvnw"));
        maven.addAll(List.of("-B", "-q", "-Dquick", "-Dmaven.test.skip", "-Dapp.name=app-next", "package"));
        maven.addAll(List.of("-pl", "!installers"));
        if (run(maven) != 0) {
            System.err.println("Lanyard could not be built; Maven says why above.");
            System.exit(1);
        }
        String self = root.resolve(".mvn/Bootstrap.java").toString();
        ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-d", next.resolve("launcher").toString(), self);
        try {
            if (Files.exists(app)) {
                Files.move(app, old);
            }
        } catch (IOException inUse) {
            System.err.println("Running the previous build: Windows cannot replace it until every Lanyard is closed.");
            return;
        }
        Files.move(next, app);
        delete(old);
    }

    private void prepare() throws IOException, InterruptedException {
        System.err.println("Preparing Lanyard to start quickly.");
        List<String> command = List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-Dlanyard.games=" + app.resolve("games"),
                "-cp",
                app.resolve("lib") + File.separator + "*",
                "dev.lanyard.tools.startup.ArchiveMaker",
                app.resolve("lanyard.jsa").toString());
        if (run(command) != 0) {
            System.err.println("That failed, so Lanyard will start more slowly.");
        }
        Files.writeString(app.resolve("prepared"), owner());
    }

    private int run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(root.toFile()).inheritIO();
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder.start().waitFor();
    }

    private static boolean isNewest(Path stamp, List<Path> trees) throws IOException {
        if (Files.notExists(stamp)) {
            return false;
        }
        FileTime time = Files.getLastModifiedTime(stamp);
        for (Path tree : trees) {
            for (Path file : filesIn(tree)) {
                if (Files.exists(file) && Files.getLastModifiedTime(file).compareTo(time) > 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void delete(Path tree) throws IOException {
        for (Path file : filesIn(tree)) {
            Files.delete(file);
        }
    }

    /** Every file and folder in a tree, each before the folder that holds it. */
    private static List<Path> filesIn(Path tree) throws IOException {
        if (!Files.exists(tree)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(tree)) {
            return files.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
