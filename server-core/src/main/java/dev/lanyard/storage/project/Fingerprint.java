package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** A hash of files' names and contents. */
final class Fingerprint {
    private static final int BYTES = 10;

    /** The length of the hashes that stored code is trusted by, which nobody may be able to match on purpose. */
    private static final int STRONG_BYTES = 20;

    private static final Pattern STRONG = Pattern.compile("[0-9a-f]{" + 2 * STRONG_BYTES + "}");

    private final MessageDigest digest;

    private Fingerprint() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new LinkageError("Every Java runtime has SHA-256.", e);
        }
    }

    /** Of the API that games are compiled against, and of the code that compiles and tests them. */
    static String ofLanyard() throws IOException {
        Fingerprint hash = new Fingerprint();
        for (Path code : MavenParent.ownCode()) {
            if (Files.isDirectory(code)) {
                hash.add(FileTree.folder(code), "");
            } else {
                hash.add(code);
            }
        }
        return hash.text(BYTES);
    }

    static String of(GameFolder game, String lanyard) throws IOException {
        Fingerprint hash = new Fingerprint();
        hash.add(lanyard);
        hash.add(game.tree(GameFolder.JAVA), ".java");
        hash.add(game.tree(GameFolder.PROTO), ".proto");
        hash.add(game.tree(GameFolder.RESOURCES), "");
        hash.add(game.tree(GameFolder.LIB), ".jar");
        return hash.text(BYTES);
    }

    /** Of the files with this ending. */
    static String of(FileTree files, String ending) throws IOException {
        Fingerprint hash = new Fingerprint();
        hash.add(files, ending);
        return hash.text(BYTES);
    }

    /** Returns the strong hash of what it has copied. */
    static String copy(InputStream from, OutputStream to) throws IOException {
        Fingerprint hash = new Fingerprint();
        from.transferTo(new DigestOutputStream(to, hash.digest));
        return hash.text(STRONG_BYTES);
    }

    /** A strong hash. */
    static String of(byte[] content) {
        Fingerprint hash = new Fingerprint();
        hash.digest.update(content);
        return hash.text(STRONG_BYTES);
    }

    /** Whether this has the form of a strong hash, and so is safe as a file's name. */
    static boolean isHash(String text) {
        return STRONG.matcher(text).matches();
    }

    private void add(FileTree tree, String ending) throws IOException {
        List<String> names = tree.names(ending);
        add(Integer.toString(names.size()));
        for (String name : names) {
            add(name);
            add(tree.root().resolve(name));
        }
    }

    private void add(Path file) throws IOException {
        add(Long.toString(Files.size(file)));
        Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }

    private void add(String text) {
        digest.update(text.getBytes(UTF_8));
        digest.update((byte) 0);
    }

    private String text(int bytes) {
        return HexFormat.of().formatHex(digest.digest(), 0, bytes);
    }
}
