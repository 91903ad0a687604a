package dev.lanyard.installers.build;

import dev.lanyard.installers.system.SystemPrograms;
import dev.lanyard.installers.system.Trees;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The trimmed copy of the JDK that runs this. */
final class JavaRuntime {
    /** All of Java SE, since a game may use any of it. Those that this JDK has folded into others are left out. */
    private static final List<String> MODULES = List.of(
            "java.se",
            "jdk.charsets",
            "jdk.compiler",
            "jdk.crypto.ec",
            "jdk.crypto.mscapi",
            "jdk.httpserver",
            "jdk.jdwp.agent",
            "jdk.jfr",
            "jdk.management",
            "jdk.net",
            "jdk.random",
            "jdk.unsupported",
            "jdk.zipfs");

    private JavaRuntime() {}

    static void link(Path runtime) throws IOException, InterruptedException {
        String modules = MODULES.stream()
                .filter(name -> ModuleFinder.ofSystem().find(name).isPresent())
                .collect(Collectors.joining(","));
        // Debug information stays: the JDK's frames are in users' stack traces and debuggers.
        SystemPrograms.run(
                SystemPrograms.ofJdk("jlink"),
                List.of("--add-modules", modules, "--no-header-files", "--no-man-pages", "--output", runtime));
        keepOnlyJava17(runtime.resolve("lib/ct.sym"));
        // The JDK's default class archive, which jlink leaves out.
        SystemPrograms.run(runtime.resolve("bin/java"), "-Xshare:dump");
    }

    /** The compiler has the API of each release, in folders named by the releases in base 36. Games are Java 17. */
    private static void keepOnlyJava17(Path signatures) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(signatures)) {
            List<Path> paths = Trees.walk(zip.getPath("/"));
            for (int i = paths.size() - 1; i > 0; i--) {
                if (!paths.get(i).getName(0).toString().contains("H")) {
                    Files.delete(paths.get(i));
                }
            }
        }
    }
}
