package dev.lanyard.harness;

import dev.lanyard.admin.Command;
import dev.lanyard.files.FileTree;
import dev.lanyard.harness.trial.Trial;
import dev.lanyard.supervisor.host.JavaCommand;
import dev.lanyard.tools.startup.ArchiveMaker;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A class archive of the server's jars and of the Java compiler. The tests start several hundred JVMs, and it about halves
 * what each costs. Lanyard's own classes are in it when they come as jars, as they do under Failsafe.
 */
final class LibraryArchive {
    private static final Predicate<String> IS_LIBRARY = java.util.regex.Pattern.compile(
                    ".*[/\\\\](lanyard-s|netty|jackson|logback|slf4j|picocli|sqlite|HdrHistogram|protobuf-java|tomlj|commons-io)"
                            + "[^/\\\\]*(?<!-tests)\\.jar")
            .asMatchPredicate();
    private static final List<String> ENTRIES =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator));
    private static final List<String> LIBRARIES =
            ENTRIES.stream().filter(IS_LIBRARY).sorted().toList();
    private static final Path FILE = Programs.ROOT
            .resolve("target/test-archives")
            .resolve(HexFormat.of()
                            .toHexDigits(
                                    Objects.hash(LIBRARIES, Runtime.version().toString())) + ".jsa");
    private static final Path TRIAL =
            Programs.ROOT.resolve("server-core/src/test/java/dev/lanyard/harness/trial/Trial.java");

    private static boolean tried;

    private LibraryArchive() {}

    /** The class path and the archive, as options for the {@code java} command. */
    static synchronized List<String> options() {
        if (!tried && !isFresh()) {
            tried = true;
            try {
                makeUnlessAnotherForkDoes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        // An archive fits any class path that starts with the one it was made from.
        String classPath = Stream.concat(LIBRARIES.stream(), ENTRIES.stream().filter(IS_LIBRARY.negate()))
                .collect(Collectors.joining(File.pathSeparator));
        return isFresh()
                ? List.of("-XX:SharedArchiveFile=" + FILE, "-Dlanyard.archive=" + FILE, "-cp", classPath)
                : List.of("-cp", classPath);
    }

    private static boolean isFresh() {
        long made = FILE.toFile().lastModified();
        return LIBRARIES.stream().allMatch(jar -> new File(jar).lastModified() < made);
    }

    private static void makeUnlessAnotherForkDoes() throws IOException {
        Path lock = Files.createDirectories(FILE.getParent()).resolve("lock");
        try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            channel.lock();
            if (!isFresh()) {
                make();
            }
        }
    }

    private static void make() throws IOException {
        Path scratch = Files.createTempDirectory(FILE.getParent(), "lists");
        Path game = scratch.resolve("game");
        // From source, so that the compiler is loaded, and in a package that is not on the class path.
        Files.writeString(
                Files.createDirectories(game.resolve("src/main/java/trial")).resolve("Trial.java"),
                Files.readString(TRIAL).replace(Trial.class.getPackageName(), "trial"));
        try (ServeProcess server = ServeProcess.of(game.toString())
                .adjust(builder ->
                        builder.directory(scratch.toFile()).environment().put("JDK_JAVA_OPTIONS", ArchiveMaker.LISTING))
                .start()) {
            try (WireClient client = WireClient.loggedIn(server.port(), "ann")) {
                client.call(2);
            }
            server.execute(new Command.Reload());
            server.execute(new Command.Stop());
            server.awaitExit();
        }
        Files.write(scratch.resolve("classes.txt"), ArchiveMaker.merged(scratch));
        Programs.run(JavaCommand.brief(
                        String.join(File.pathSeparator, LIBRARIES),
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=classes.txt",
                        "-XX:SharedArchiveFile=draft.jsa")
                .directory(scratch.toFile()));
        Files.move(scratch.resolve("draft.jsa"), FILE, StandardCopyOption.ATOMIC_MOVE);
        FileTree.delete(scratch);
    }
}
