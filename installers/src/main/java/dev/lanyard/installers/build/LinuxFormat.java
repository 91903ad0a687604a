package dev.lanyard.installers.build;

import dev.lanyard.installers.system.Platform;
import dev.lanyard.installers.system.SystemPrograms;
import dev.lanyard.installers.system.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A deb and a tarball. They do without jpackage: its launcher cannot name a class archive in the user's cache, and its
 * deb has no command on the PATH and fails to install where there is no desktop.
 */
final class LinuxFormat implements PackageFormat {
    private final Parts parts;
    private final Path root;
    private final Path image;

    LinuxFormat(Parts parts) {
        this.parts = parts;
        root = parts.work().resolve("deb");
        image = root.resolve("opt").resolve(Platform.LINUX.image);
    }

    @Override
    public void makeImage() throws IOException, InterruptedException {
        Files.createDirectories(image);
        Files.move(parts.app(), image.resolve(Platform.LINUX.app));
        Files.move(parts.runtime(), image.resolve("runtime"));
        Files.createSymbolicLink(image.resolve(Platform.LINUX.consoleLauncher), Path.of("app/lanyard"));
        openToAll();
    }

    @Override
    public Path makeArchive() throws IOException, InterruptedException {
        Path archive = parts.output(".tar.gz");
        SystemPrograms.run(
                "tar", "--owner=0", "--group=0", "-czf", archive, "-C", root.resolve("opt"), Platform.LINUX.image);
        return archive;
    }

    @Override
    public Path makeInstaller() throws IOException, InterruptedException {
        Files.createSymbolicLink(
                Files.createDirectories(root.resolve("usr/bin")).resolve("lanyard"), Path.of("/opt/lanyard/lanyard"));
        Path share = root.resolve("usr/share");
        Trees.copy(parts.source("lanyard.desktop"), share.resolve("applications/lanyard.desktop"));
        Trees.copy(parts.source("icon.svg"), share.resolve("icons/hicolor/scalable/apps/lanyard.svg"));
        Trees.copy(image.resolve("app/licenses/Lanyard.txt"), share.resolve("doc/lanyard/copyright"));
        long bytes = Trees.files(root).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
        Files.writeString(
                Files.createDirectories(root.resolve("DEBIAN")).resolve("control"),
                Files.readString(parts.source("control"))
                        // A tilde sorts before the release that it leads to.
                        .replace("@VERSION@", parts.version().replace('-', '~'))
                        .replace("@ARCHITECTURE@", Platform.isArm() ? "arm64" : "amd64")
                        .replace("@KILOBYTES@", Long.toString(bytes / 1024)));
        openToAll();
        Path deb = parts.output(".deb");
        SystemPrograms.run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", root, deb);
        return deb;
    }

    private void openToAll() throws IOException, InterruptedException {
        SystemPrograms.run("chmod", "-R", "u=rwX,go=rX", root);
    }
}
