package dev.lanyard.files;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The files of a folder or a jar, by relative names with forward slashes. */
public record FileTree(Path root, @Nullable FileSystem jar) implements Closeable {
    /** A folder that is missing has no files. */
    public static FileTree folder(Path folder) {
        return new FileTree(folder, null);
    }

    public static FileTree open(Path jarOrFolder) throws IOException {
        if (Files.isDirectory(jarOrFolder)) {
            return folder(jarOrFolder);
        }
        FileSystem jar = FileSystems.newFileSystem(jarOrFolder);
        return new FileTree(jar.getPath("/"), jar);
    }

    /** The jar or folder that a class was loaded from. */
    public static Path origin(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** The sorted names with this ending. Those that start with a dot are left out: editors and macOS strew them about. */
    public List<String> names(String ending) throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
                    .filter(name -> name.endsWith(ending) && !name.startsWith(".") && !name.contains("/."))
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    public byte[] read(String name) throws IOException {
        return Files.readAllBytes(root.resolve(name));
    }

    /** Copies the files with this ending. The copies can be written even if the originals cannot. */
    public void copyTo(Path folder, String ending) throws IOException {
        for (String name : names(ending)) {
            try (OutputStream copy = Files.newOutputStream(withParents(folder.resolve(name)))) {
                Files.copy(root.resolve(name), copy);
            }
        }
    }

    /** Leaves a file alone that already has this content, so that Unity and IDEs see no change. */
    public static void write(Path file, byte[] content) throws IOException {
        if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), content)) {
            Files.write(withParents(file), content);
        }
    }

    public static void delete(Path path) throws IOException {
        if (Files.exists(path)) {
            PathUtils.delete(path);
        }
    }

    private static Path withParents(Path file) throws IOException {
        PathUtils.createParentDirectories(file, (LinkOption) null);
        return file;
    }

    @Override
    public void close() throws IOException {
        if (jar != null) {
            jar.close();
        }
    }
}
