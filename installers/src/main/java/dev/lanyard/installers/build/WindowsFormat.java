package dev.lanyard.installers.build;

import dev.lanyard.installers.system.Platform;
import dev.lanyard.installers.system.SystemPrograms;
import dev.lanyard.installers.system.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An MSI, which takes the WiX Toolset, and a zip. It signs them if {@code WINDOWS_CERTIFICATE} names a .pfx file. */
final class WindowsFormat implements PackageFormat {
    /** Windows Installer replaces the version that has this code, so it must never change. */
    private static final String UPGRADE_CODE = "894a7da0-492f-43a7-bfb5-de1e5685c79b";

    private final Parts parts;
    private final Path folder;
    private final Path image;

    WindowsFormat(Parts parts) {
        this.parts = parts;
        folder = parts.work().resolve("image");
        image = folder.resolve(Platform.WINDOWS.image);
    }

    @Override
    public void makeImage() throws IOException, InterruptedException {
        Jpackage.makeImage(parts, folder, "--icon", parts.source("icon.ico"));
        Trees.setWritable(image, true);
        for (String program : List.of(Platform.WINDOWS.panelLauncher, "runtime/bin/java.exe")) {
            Files.write(image.resolve(program), Utf8Program.of(Files.readAllBytes(image.resolve(program))));
            sign(image.resolve(program));
        }
        sign(image.resolve("app/bin/protoc.exe"));
    }

    @Override
    public Path makeArchive() throws IOException, InterruptedException {
        Path archive = parts.output(".zip");
        SystemPrograms.run(
                SystemPrograms.ofJdk("jar"),
                "--create",
                "--no-manifest",
                "--file",
                archive,
                "-C",
                folder,
                Platform.WINDOWS.image);
        return archive;
    }

    @Override
    public Path makeInstaller() throws IOException, InterruptedException {
        Path made = parts.work().resolve("msi");
        // For all users: the per-user place would be %LOCALAPPDATA%\Lanyard, and uninstalling would delete their data.
        Jpackage.run(
                parts,
                List.of("--type", "msi", "--app-image", image, "--dest", made),
                List.of("--win-upgrade-uuid", UPGRADE_CODE, "--win-menu", "--win-menu-group", "Lanyard"));
        Path msi = Files.move(Trees.files(made).get(0), parts.output(".msi"));
        sign(msi);
        return msi;
    }

    private static void sign(Path file) throws IOException, InterruptedException {
        String certificate = System.getenv("WINDOWS_CERTIFICATE");
        if (certificate != null) {
            SystemPrograms.run(
                    List.of("signtool", "sign", "/f", certificate),
                    List.of("/p", System.getenv().getOrDefault("WINDOWS_CERTIFICATE_PASSWORD", "")),
                    List.of("/fd", "sha256", "/tr", "http://timestamp.digicert.com", "/td", "sha256", file));
        }
    }
}
