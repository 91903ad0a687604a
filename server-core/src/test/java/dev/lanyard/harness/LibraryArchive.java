package dev.lanyard.harness;

import dev.lanyard.admin.Command;
import dev.lanyard.harness.trial.Trial;
import dev.lanyard.tools.startup.ArchiveMaker;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A class archive of the server's libraries, made once for each checkout and JDK. The tests start several hundred JVMs,
 * and it nearly halves what each costs. Lanyard's own classes stay out of it, so it survives every edit.
 */
final class LibraryArchive {
    private static final Predicate<String> IS_LIBRARY = java.util.regex.Pattern.compile(
                    ".*[/\\\\](netty|jackson|logback|slf4j|picocli|sqlite|HdrHistogram|protobuf-java)[^/\\\\]*\\.jar")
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

    private static boolean tried;

    private LibraryArchive() {}

    /** The class path and the archive, as options for the {@code java} command. */
    static synchronized List<String> options() {
        if (!tried && Files.notExists(FILE)) {
            tried = true;
            try {
                make();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        // An archive fits any class path that starts with the one it was made from.
        String classPath = Stream.concat(LIBRARIES.stream(), ENTRIES.stream().filter(IS_LIBRARY.negate()))
                .collect(Collectors.joining(File.pathSeparator));
        return Files.exists(FILE)
                ? List.of("-XX:SharedArchiveFile=" + FILE, "-Dlanyard.archive=" + FILE, "-cp", classPath)
                : List.of("-cp", classPath);
    }

    private static void make() throws IOException {
        Path scratch = Files.createTempDirectory(Files.createDirectories(FILE.getParent()), "lists");
        try (ServeProcess server = ServeProcess.of(Trial.class)
                .adjust(builder ->
                        builder.directory(scratch.toFile()).environment().put("JDK_JAVA_OPTIONS", ArchiveMaker.LISTING))
                .start()) {
            try (WireClient client = WireClient.loggedIn(server.port(), "ann")) {
                client.call(2);
            }
            server.execute(new Command.Stop());
            server.awaitExit();
        }
        Files.write(scratch.resolve("classes.txt"), ArchiveMaker.merged(scratch));
        Programs.run(new ProcessBuilder(
                        Lanyard.JAVA,
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=classes.txt",
                        "-XX:SharedArchiveFile=draft.jsa",
                        "-cp",
                        String.join(File.pathSeparator, LIBRARIES))
                .directory(scratch.toFile()));
        Files.move(scratch.resolve("draft.jsa"), FILE, StandardCopyOption.ATOMIC_MOVE);
    }
}
