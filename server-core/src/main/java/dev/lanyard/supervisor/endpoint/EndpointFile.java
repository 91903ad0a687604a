package dev.lanyard.supervisor.endpoint;

import dev.lanyard.files.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Where a server's endpoint is. A server that is killed leaves the file behind, so its presence proves nothing.
 *
 * @param token what a client sends first
 * @param greeting what the server answers, which a stranger who has since taken the port does not know
 */
record EndpointFile(int port, String token, String greeting) {
    static Path in(Path dataFolder) {
        return dataFolder.resolve("admin.endpoint");
    }

    /** The folder in which each running server leaves the path of its data folder. */
    static Path signposts(Path userFolder) {
        return userFolder.resolve("running");
    }

    static EndpointFile read(Path dataFolder) throws IOException {
        String[] parts = Files.readString(in(dataFolder)).strip().split(" ", -1);
        if (parts.length != 3 || !parts[0].matches("[0-9]{1,5}") || Integer.parseInt(parts[0]) > 65_535) {
            throw new IOException(in(dataFolder) + " is damaged");
        }
        return new EndpointFile(Integer.parseInt(parts[0]), parts[1], parts[2]);
    }

    boolean isIn(Path dataFolder) {
        try {
            return equals(read(dataFolder));
        } catch (IOException goneOrDamaged) {
            return false;
        }
    }

    void write(Path dataFolder) throws IOException {
        // A temporary file is its owner's alone on Unix. On Windows it inherits the folder's rules, replaced here.
        Path draft = Files.createTempFile(dataFolder, "admin", ".tmp");
        try {
            OwnerOnly.restrict(draft);
            Files.writeString(draft, port + " " + token + " " + greeting);
            Files.move(draft, in(dataFolder), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
