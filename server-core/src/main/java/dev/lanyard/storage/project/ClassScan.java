package dev.lanyard.storage.project;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** Loads every class of a jar or a folder of classes, and refuses a game that would have to run without one of its own. */
final class ClassScan {
    private static final String SUFFIX = ".class";
    private static final String REBUILD = "Build or copy the game again.";

    private final Path game;
    private final FileTree files;
    private final ClassLoader loader;
    private final List<String> names;
    private final Map<String, Class<?>> loaded = new LinkedHashMap<>();
    private final Map<String, LinkageError> unloadable = new LinkedHashMap<>();

    private ClassScan(Path game, FileTree files, ClassLoader loader) throws IOException {
        this.game = game;
        this.files = files;
        this.loader = loader;
        names = files.names(SUFFIX).stream()
                .filter(name -> !name.contains("-"))
                .map(name -> name.substring(0, name.length() - SUFFIX.length()).replace('/', '.'))
                .sorted()
                .toList();
    }

    /**
     * {@code prebuilt} says that nothing vouches for the files, so damage that loading does not show is looked for too.
     * Errors call the code {@code game}, which it may be a copy of.
     */
    static List<Class<?>> load(Path code, Path game, ClassLoader loader, boolean prebuilt) {
        try (FileTree files = FileTree.open(code)) {
            if (prebuilt && !Files.isDirectory(code)) {
                JarCheck.refuseDamaged(code);
            }
            ClassScan scan = new ClassScan(game, files, loader);
            scan.names.forEach(scan::define);
            if (prebuilt || !scan.unloadable.isEmpty()) {
                scan.checkOwnClasses();
            }
            return List.copyOf(scan.loaded.values());
        } catch (IOException | ProviderNotFoundException e) {
            throw unreadable(game);
        }
    }

    static ProblemException unreadable(Path game) {
        return new ProblemException(
                "Cannot read " + game + " as a jar or a folder of classes.", "Name a game's folder or jar.");
    }

    private void define(String name) {
        try {
            loaded.put(name, Class.forName(name, false, loader));
        } catch (UnsupportedClassVersionError e) {
            throw new ProblemException(
                    name + " was compiled for a newer Java than this one.",
                    "Compile it with --release " + Runtime.version().feature() + ".");
        } catch (NoClassDefFoundError | IncompatibleClassChangeError e) {
            unloadable.put(name, e);
        } catch (ClassNotFoundException | LinkageError | SecurityException e) {
            throw damaged(name, e);
        }
    }

    /**
     * A jar may hold libraries, and these often have classes for optional companions that are not there. The game's own
     * are those in a package that uses the API, and those that they name.
     */
    private void checkOwnClasses() {
        Map<String, ClassReferences> references = new LinkedHashMap<>();
        names.forEach(name -> references.put(name, referencesOf(name)));
        Set<String> packages = references.entrySet().stream()
                .filter(each -> each.getValue().usesApi())
                .map(each -> packageOf(each.getKey()))
                .collect(Collectors.toSet());
        references.forEach((name, its) -> {
            if (packages.contains(packageOf(name))) {
                refuseUnloadable(name);
                verify(name);
                for (String needed : its.classes()) {
                    refuseUnloadable(needed);
                    if (packages.contains(packageOf(needed))
                            && !references.containsKey(needed)
                            && loader.getResource(fileOf(needed)) == null) {
                        throw new ProblemException(
                                fileOf(needed) + " is missing from " + game + ", and " + name + " needs it.", REBUILD);
                    }
                }
            }
        });
        unloadable.forEach((name, why) -> LoggerFactory.getLogger(ClassScan.class)
                .warn("Skipped the library class {}, which cannot be loaded: {}", name, why.toString()));
    }

    private void refuseUnloadable(String name) {
        LinkageError why = unloadable.get(name);
        if (why != null) {
            throw new ProblemException(
                    "The class " + name + " in " + game + " cannot be loaded (" + why + ").",
                    "Build the game again, with every library that it needs inside.");
        }
    }

    private void verify(String name) {
        try {
            // Reflection links a class, which verifies its code without running any.
            var unused = requireNonNull(loaded.get(name)).getDeclaredConstructors();
        } catch (NoClassDefFoundError absent) {
            // What is missing may be optional. If it is the game's own, the caller finds it.
        } catch (LinkageError e) {
            throw damaged(name, e);
        }
    }

    private ClassReferences referencesOf(String name) {
        try {
            return ClassReferences.in(files.read(fileOf(name)));
        } catch (IOException e) {
            throw damaged(name, e);
        }
    }

    private ProblemException damaged(String name, Throwable why) {
        String first = why.toString().lines().findFirst().orElseThrow();
        return new ProblemException(fileOf(name) + " in " + game + " is damaged (" + first + ").", REBUILD);
    }

    private static String fileOf(String name) {
        return name.replace('.', '/') + SUFFIX;
    }

    private static String packageOf(String name) {
        return name.substring(0, name.lastIndexOf('.') + 1);
    }
}
