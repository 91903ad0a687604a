package dev.lanyard.storage.project;

import dev.lanyard.admin.ProblemException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Compares a jar's files with their checksums, which a class loader never does. */
final class JarCheck {
    private JarCheck() {}

    /** Throws a {@link ProblemException} at the first that differs. Web files, which can be huge, are left out. */
    static void refuseDamaged(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                if (!entry.getName().startsWith("web/") && !isIntact(zip, entry)) {
                    throw new ProblemException(
                            entry.getName() + " in " + jar.getFileName() + " is damaged.",
                            "Build or copy the jar again.");
                }
            }
        }
    }

    private static boolean isIntact(ZipFile zip, ZipEntry entry) {
        try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            content.transferTo(OutputStream.nullOutputStream());
            return content.getChecksum().getValue() == entry.getCrc();
        } catch (IOException cannotBeUnpacked) {
            return false;
        }
    }
}
