package dev.lanyard.installers.build;

import dev.lanyard.installers.system.Platform;
import dev.lanyard.installers.system.Trees;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** Gathers the application and a runtime, and hands them to this system's {@link PackageFormat}. */
public final class Packager {
    private static final long MAX_BYTES = 90_000_000;

    /**
     * How the names of the jars that a start reads begin. Until there is a class archive, it pays to have them
     * uncompressed, and first on the class path in this order.
     */
    private static final List<String> READ_AT_START = List.of(
            "lanyard",
            "jackson-core",
            "jackson-databind",
            "logback",
            "netty-buffer",
            "netty-common",
            "netty-transport",
            "picocli",
            "javafx");

    private final Path checkout;
    private final Path built;
    private final String version;
    private final Platform os = Platform.current();

    /** {@code built} is what Maven lays out as {@code target/app}. */
    public Packager(Path checkout, Path built, String version) {
        this.checkout = checkout;
        this.built = built;
        this.version = version;
    }

    public void build(boolean withInstaller) throws IOException, InterruptedException {
        String platform = os.name().toLowerCase(Locale.ROOT) + (Platform.isArm() ? "-arm64" : "-x64");
        Path target = checkout.resolve("installers/target");
        Parts parts = new Parts(
                checkout.resolve("installers/src/main/package"),
                target.resolve(platform),
                Files.createDirectories(target.resolve("packages")).resolve("lanyard-" + version + "-" + platform),
                version);
        Trees.delete(parts.work());

        JavaRuntime.link(parts.runtime());
        gatherApp(parts);
        gatherLicences(parts, target.resolve("THIRD-PARTY.txt"));
        writeLauncher(parts);

        PackageFormat format = switch (os) {
            case WINDOWS -> new WindowsFormat(parts);
            case MACOS -> new MacFormat(parts);
            case LINUX -> new LinuxFormat(parts);
        };
        format.makeImage();
        report(format.makeArchive());
        if (withInstaller) {
            report(format.makeInstaller());
        }
    }

    private void gatherApp(Parts parts) throws IOException {
        // Every folder but the one with the checkout's own launcher.
        try (DirectoryStream<Path> folders =
                Files.newDirectoryStream(built, path -> Files.isDirectory(path) && !path.endsWith("launcher"))) {
            for (Path folder : folders) {
                Trees.copy(folder, parts.app().resolve(folder.getFileName()));
            }
        }
        parts.app().resolve("bin/protoc.exe").toFile().setExecutable(true, false);
        NativeLibraries natives = new NativeLibraries(os, parts.runtime());
        for (Path jar : Trees.files(parts.app().resolve("lib"))) {
            natives.moveOutOf(jar);
            if (READ_AT_START.stream().anyMatch(jar.getFileName().toString()::startsWith)) {
                uncompress(jar);
            }
        }
    }

    /** The package compresses it anyway, and the first start would spend a twentieth of its time on inflating. */
    private static void uncompress(Path jar) throws IOException {
        Path packed = Files.move(jar, jar.resolveSibling("packed.zip"));
        try (FileSystem from = FileSystems.newFileSystem(packed);
                FileSystem to = FileSystems.newFileSystem(jar, Map.of("create", true, "noCompression", true))) {
            for (Path file : Trees.files(from.getPath("/"))) {
                Path copy = to.getPath(file.toString());
                Files.createDirectories(copy.resolveSibling(""));
                Files.copy(file, copy);
            }
        }
        Files.delete(packed);
    }

    private void gatherLicences(Parts parts, Path list) throws IOException {
        Path licences = parts.app().resolve("licenses");
        Trees.copy(parts.source("licenses"), licences);
        Trees.copy(list, licences.resolve(list.getFileName()));
        Trees.copy(checkout.resolve("LICENSE"), licences.resolve("Lanyard.txt"));
        for (Path jar : Trees.files(parts.app().resolve("lib"))) {
            Path folder = licences.resolve(jar.getFileName().toString().replaceFirst("\\.jar$", ""));
            try (FileSystem content = FileSystems.newFileSystem(jar)) {
                for (Path file : Trees.files(content.getPath("/"))) {
                    String name = file.getFileName().toString();
                    if (name.matches("(?i).*(licen[cs]e|notice).*") && !name.matches(".*\\.(class|proto)")) {
                        Trees.copy(file, folder.resolve(name));
                    }
                }
            }
        }
    }

    private void writeLauncher(Parts parts) throws IOException {
        String build = buildName(parts);
        Files.writeString(
                parts.options(),
                Files.readString(checkout.resolve(".mvn/lanyard.options"))
                        + "\n# The folder of this build in the user's cache.\n-Dlanyard.build=" + build + "\n"
                        + "\n# The jars that go first on a child's class path.\n-Dlanyard.firstJars="
                        + String.join(",", READ_AT_START) + "\n");
        for (String options : List.of("serve.options", "bots.options")) {
            Trees.copy(checkout.resolve(".mvn").resolve(options), parts.app().resolve(options));
        }
        String name = os == Platform.WINDOWS ? "lanyard.cmd" : "lanyard";
        Path launcher = parts.app().resolve(name);
        Files.writeString(launcher, Files.readString(parts.source(name)).replace("@BUILD@", build));
        launcher.toFile().setExecutable(true, false);
    }

    /** Differs whenever the libraries or the runtime do, since a class archive fits only its own. */
    private String buildName(Parts parts) throws IOException {
        List<Path> files = new ArrayList<>(Trees.files(parts.app().resolve("lib")));
        files.add(parts.runtime().resolve("lib/modules"));
        CRC32 sum = new CRC32();
        for (Path file : files) {
            Files.copy(file, new CheckedOutputStream(OutputStream.nullOutputStream(), sum));
        }
        return version + "-" + Long.toHexString(sum.getValue());
    }

    private static void report(Path file) throws IOException {
        System.out.printf(Locale.ROOT, "%s: %.1f MB%n", file, Files.size(file) / 1e6);
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException("A package may have at most " + MAX_BYTES / 1_000_000 + " MB.");
        }
    }
}
