package dev.lanyard.installers.build;

import java.io.IOException;
import java.nio.file.Path;

/** One system's packages. */
sealed interface PackageFormat permits LinuxFormat, MacFormat, WindowsFormat {
    /** Lays out the folder that both packages hold. */
    void makeImage() throws IOException, InterruptedException;

    Path makeArchive() throws IOException, InterruptedException;

    Path makeInstaller() throws IOException, InterruptedException;
}
