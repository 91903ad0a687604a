package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The hash of each of a build's files, by its name in the build. */
record BuildIndex(SortedMap<String, String> hashes) {
    static BuildIndex of(Map<String, Path> files) throws IOException {
        SortedMap<String, String> hashes = new TreeMap<>();
        for (Map.Entry<String, Path> file : files.entrySet()) {
            try (InputStream in = Files.newInputStream(file.getValue())) {
                hashes.put(file.getKey(), Fingerprint.copy(in, OutputStream.nullOutputStream()));
            }
        }
        return new BuildIndex(hashes);
    }

    /** Takes anything. Whether it is what {@link #bytes} gave shows in the id. */
    static BuildIndex parse(byte[] bytes) {
        SortedMap<String, String> hashes = new TreeMap<>();
        String[] parts = new String(bytes, UTF_8).split("\0", -1);
        for (int i = 0; i + 1 < parts.length; i += 2) {
            hashes.put(parts[i], parts[i + 1]);
        }
        return new BuildIndex(hashes);
    }

    /** Each name and each hash ends with a zero, the one character that no file's name has. */
    byte[] bytes() {
        StringBuilder text = new StringBuilder();
        hashes.forEach(
                (name, hash) -> text.append(name).append('\0').append(hash).append('\0'));
        return text.toString().getBytes(UTF_8);
    }

    String id() {
        return Fingerprint.of(bytes());
    }
}
