package dev.lanyard.storage.project;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** The files of a jar or a folder of classes that someone else has built, by their names in a {@link Build}. */
record Prebuilt(Path game, Map<String, Path> files) {
    static Prebuilt at(Path game) throws IOException {
        Map<String, Path> files = new HashMap<>();
        if (Files.isDirectory(game)) {
            List<String> names = FileTree.folder(game).names("");
            // Any folder can be named by mistake, and be of any size.
            if (names.stream().anyMatch(name -> name.endsWith(".class"))) {
                names.forEach(name -> files.put(Build.CLASSES + name, game.resolve(name)));
            }
        } else {
            files.put(Build.JAR + game.getFileName(), game);
            List<Path> jars = new ArrayList<>();
            addWithClassPath(game.toRealPath(), jars);
            for (int i = 1; i < jars.size(); i++) {
                // The number keeps their order.
                files.put(Build.LIBRARIES + (1000 + i) + "/" + jars.get(i).getFileName(), jars.get(i));
            }
        }
        return new Prebuilt(game, files);
    }

    /** A class loader looks for the jars that a manifest names beside the jar, where a copy does not have them. */
    private static void addWithClassPath(Path jar, List<Path> jars) throws IOException {
        jars.add(jar);
        String classPath;
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Manifest manifest = file.getManifest();
            classPath = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
        } catch (IOException damaged) {
            // Loading the classes says what is wrong.
            return;
        }
        for (String entry : (classPath == null ? "" : classPath).split(" +", -1)) {
            try {
                Path library = Path.of(jar.toUri().resolve(entry)).normalize();
                if (Files.isRegularFile(library) && !jars.contains(library)) {
                    addWithClassPath(library, jars);
                }
            } catch (IllegalArgumentException | FileSystemNotFoundException notAFile) {
                // A class loader passes over it too.
            }
        }
    }

    /** Reads each file once. */
    Build copyTo(PrivateCopy copy) throws IOException {
        SortedMap<String, String> hashes = new TreeMap<>();
        Files.createDirectories(copy.folder().resolve(Build.CLASSES));
        for (Map.Entry<String, Path> file : files.entrySet()) {
            try (InputStream in = Files.newInputStream(file.getValue())) {
                hashes.put(file.getKey(), copy.write(file.getKey(), in));
            }
        }
        return Build.in(copy.folder(), new BuildIndex(hashes));
    }

    Build inPlace() throws IOException {
        return Build.of(game, files, BuildIndex.of(files));
    }
}
