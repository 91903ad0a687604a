package dev.lanyard.supervisor.process;

import dev.lanyard.link.control.Daemons;
import dev.lanyard.supervisor.host.JavaCommand;
import dev.lanyard.supervisor.host.UserFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The JVM's archive of loaded classes, which halves each process's start and which all of them share in memory. A
 * checkout's launcher makes it and names it. An installed Lanyard makes it in the user's cache, on its first run.
 */
public final class ClassArchive {
    /** The start of the server, and of the first players' session, goes first. */
    private static final int DELAY_SECONDS = 10;

    private static final AtomicBoolean ORDERED = new AtomicBoolean();

    private ClassArchive() {}

    /** The options for a child's class path, and for the archive of it if there is one. */
    public static List<String> options() {
        String classPath = System.getProperty("java.class.path");
        String archive = System.getProperty("lanyard.archive");
        String build = System.getProperty("lanyard.build");
        if (build != null) {
            ClassCache cache = new ClassCache(UserFolder.cache().resolve(build));
            archive = cache.archive().toString();
            if (cache.isReady()) {
                classPath = cache.classPath();
            } else {
                classPath = reordered(classPath);
                if (!ORDERED.getAndSet(true)) {
                    Daemons.start("class-cache", () -> make(cache));
                }
            }
        }
        if (archive == null || !Files.isRegularFile(Path.of(archive))) {
            return List.of("-cp", classPath);
        }
        // Moved to a random address, its pages would be copied into each process.
        return List.of(
                "-XX:SharedArchiveFile=" + archive,
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:ArchiveRelocationMode=0",
                "-cp",
                classPath);
    }

    /** With no archive, each class is looked for in one jar after another. The package names those to try first. */
    private static String reordered(String classPath) {
        List<String> jars = List.of(classPath.split(File.pathSeparator, -1));
        Stream<String> first = Stream.of(
                        System.getProperty("lanyard.firstJars", "").split(",", -1))
                .flatMap(prefix ->
                        jars.stream().filter(jar -> new File(jar).getName().startsWith(prefix)));
        return Stream.concat(first, jars.stream()).distinct().collect(Collectors.joining(File.pathSeparator));
    }

    private static void make(ClassCache cache) throws InterruptedException {
        TimeUnit.SECONDS.sleep(DELAY_SECONDS);
        try {
            Path log = Files.createDirectories(UserFolder.cache()).resolve("preparing.log");
            // Waited for, which keeps its standard input open: it gives up when that ends.
            JavaCommand.brief(
                            System.getProperty("java.class.path"),
                            "dev.lanyard.tools.startup.CacheMaker",
                            cache.folder().toString())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start()
                    .waitFor();
        } catch (IOException e) {
            System.err.println("Lanyard cannot prepare to start more quickly next time: " + e);
        }
    }
}
