package dev.lanyard.storage.project;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.ProblemException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * Keeps builds by content, so that a journal can be replayed on the code that wrote it. A build is {@code ID.zip}, with
 * its {@link BuildIndex} and its files. Its libraries lie beside it as {@code HASH.jar}, for all builds that have them.
 * Any thread may use it.
 */
public final class BuildStore {
    private static final String INDEX = "index";
    private static final String REMEDY = "What was recorded on it cannot be replayed on the code that ran.";
    private static final Pattern OWN_FILE =
            Pattern.compile("[0-9a-f]+\\.(zip|jar)(\\" + DurableFiles.UNFINISHED + ")?");

    private final Path folder;
    private final TrustedBuilds trusted;

    /** {@code trusted} is a folder of this user's, outside the data folder. Both are made when they are needed. */
    public BuildStore(Path folder, Path trusted) {
        this.folder = folder;
        this.trusted = new TrustedBuilds(trusted);
    }

    /** Stores and trusts a build that is open, unless that has been done, and returns its id. It is then on the disk. */
    public synchronized String keep(GameClasses classes) throws IOException {
        String id = classes.id();
        Build build = classes.build();
        DurableFiles.createFolder(folder);
        boolean written = false;
        for (Map.Entry<String, String> file : build.index().hashes().entrySet()) {
            String name = file.getKey();
            Path stored = library(file.getValue());
            if (isLibrary(name) && !Files.isRegularFile(stored)) {
                DurableFiles.write(stored, out -> copy(build, name, out));
                written = true;
            }
        }
        if (!isStored(id)) {
            DurableFiles.write(archive(id), out -> pack(build, out));
            written = true;
        }
        if (written) {
            DurableFiles.forceNames(folder);
        }
        trusted.add(id);
        return id;
    }

    private static void pack(Build build, OutputStream out) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out))) {
            // A reload waits for this, and packing takes several times as long as writing.
            zip.setLevel(Deflater.NO_COMPRESSION);
            zip.putNextEntry(new ZipEntry(INDEX));
            zip.write(build.index().bytes());
            for (String name : build.index().hashes().keySet()) {
                if (!isLibrary(name)) {
                    zip.putNextEntry(new ZipEntry(name));
                    copy(build, name, zip);
                }
            }
        }
    }

    private static void copy(Build build, String name, OutputStream out) throws IOException {
        Path file = requireNonNull(build.files().get(name));
        try (InputStream in = Files.newInputStream(file)) {
            if (!Fingerprint.copy(in, out).equals(build.index().hashes().get(name))) {
                throw new IOException(file + " has changed since the game was loaded.");
            }
        }
    }

    /**
     * Loads a stored build, from a copy that {@link #keepOnly} leaves alone.
     *
     * @throws ProblemException if it is missing, damaged or not trusted
     */
    public GameClasses open(String id) {
        return open(id, false);
    }

    /** With {@code agreed}, the user has said that it may run this once, trusted or not. */
    public synchronized GameClasses open(String id, boolean agreed) {
        if (!Fingerprint.isHash(id) || !Files.isRegularFile(archive(id))) {
            throw new ProblemException("The stored build " + id + " is missing from " + folder + ".", REMEDY);
        }
        if (!agreed && !isTrusted(id)) {
            throw new ProblemException(
                    "The stored build " + id + " is not trusted: this user's Lanyard has not run it before.",
                    "Code that comes in someone else's data folder is not run.");
        }
        PrivateCopy copy = null;
        try {
            copy = PrivateCopy.in(folder);
            return new GameClasses(archive(id), Build.in(copy.folder(), unpack(id, copy)), copy);
        } catch (Damage e) {
            IOUtils.closeQuietly(copy);
            // Otherwise keep would take it for whole, and never write it again.
            BuildCache.discard(e.file);
            throw new ProblemException("The stored build " + id + " is damaged: " + e.getMessage() + ".", REMEDY);
        } catch (IOException e) {
            IOUtils.closeQuietly(copy);
            throw new ProblemException(
                    "The stored build " + id + " cannot be unpacked (" + e + ").",
                    "Check that you can read and write " + folder + ", and that its disk has room.");
        }
    }

    private BuildIndex unpack(String id, PrivateCopy copy) throws IOException {
        BuildIndex index = indexOf(id);
        try (ZipFile zip = new ZipFile(archive(id).toFile())) {
            for (Map.Entry<String, String> file : index.hashes().entrySet()) {
                String name = file.getKey();
                Path stored = isLibrary(name) ? library(file.getValue()) : archive(id);
                if (!Files.exists(stored)) {
                    throw new Damage(stored, name + " is missing");
                }
                try (InputStream in = isLibrary(name) ? Files.newInputStream(stored) : entry(zip, name)) {
                    if (!copy.write(name, in).equals(file.getValue())) {
                        throw new Damage(stored, name + " has changed");
                    }
                }
            }
        } catch (ZipException | EOFException e) {
            throw new Damage(archive(id), String.valueOf(e.getMessage()));
        }
        return index;
    }

    /** The id vouches for what this returns, so its names are safe to write to. */
    private BuildIndex indexOf(String id) throws IOException {
        try (ZipFile zip = new ZipFile(archive(id).toFile());
                InputStream in = entry(zip, INDEX)) {
            BuildIndex index = BuildIndex.parse(in.readAllBytes());
            if (!index.id().equals(id)) {
                throw new Damage(archive(id), "its list of files has changed");
            }
            return index;
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            throw new Damage(archive(id), "it is not a whole zip file");
        }
    }

    private static InputStream entry(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new ZipException(name + " is missing");
        }
        return zip.getInputStream(entry);
    }

    public boolean isTrusted(String id) {
        return Fingerprint.isHash(id) && trusted.contains(id);
    }

    /** The files that a build is stored in, which make it the same build in another store's folder. */
    public List<Path> filesOf(String id) throws IOException {
        return Stream.concat(Stream.of(archive(id)), librariesOf(id)).toList();
    }

    /** Whether its files are there. Their contents are checked by {@link #open}. */
    public boolean isStored(String id) {
        try {
            return Fingerprint.isHash(id) && librariesOf(id).allMatch(Files::isRegularFile);
        } catch (IOException missingOrDamaged) {
            return false;
        }
    }

    /** Deletes the other builds, and the libraries that only they have. What cannot be deleted now is at the next call. */
    public synchronized void keepOnly(Set<String> ids) {
        Set<Path> needed = new HashSet<>();
        boolean librariesKnown = true;
        for (String id : ids) {
            if (Fingerprint.isHash(id) && Files.exists(archive(id))) {
                needed.add(archive(id));
                try {
                    librariesOf(id).forEach(needed::add);
                } catch (IOException e) {
                    // A build that only cannot be read just now still needs its libraries.
                    librariesKnown &= e instanceof Damage;
                }
            }
        }
        for (Path file : files()) {
            if (!needed.contains(file) && (librariesKnown || !file.toString().endsWith(".jar"))) {
                BuildCache.discard(file);
            }
        }
        PrivateCopy.deleteAbandoned(folder, folder);
    }

    /** What the stored builds and their libraries take, without the copies of those that are open. */
    public long bytes() {
        return files().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    private List<Path> files() {
        String[] names = folder.toFile().list();
        return names == null
                ? List.of()
                : Arrays.stream(names)
                        .filter(OWN_FILE.asMatchPredicate())
                        .map(folder::resolve)
                        .toList();
    }

    private Stream<Path> librariesOf(String id) throws IOException {
        return indexOf(id).hashes().entrySet().stream()
                .filter(file -> isLibrary(file.getKey()))
                .map(file -> library(file.getValue()));
    }

    private static boolean isLibrary(String name) {
        return name.startsWith(Build.LIBRARIES);
    }

    private Path archive(String id) {
        return folder.resolve(id + ".zip");
    }

    private Path library(String hash) {
        return folder.resolve(hash + ".jar");
    }

    /** A stored file is not what was written. */
    private static final class Damage extends IOException {
        private static final long serialVersionUID = 1;

        private final transient Path file;

        Damage(Path file, String what) {
            super(what);
            this.file = file;
        }
    }
}
