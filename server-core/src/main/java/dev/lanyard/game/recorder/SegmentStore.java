package dev.lanyard.game.recorder;

import dev.lanyard.engine.journal.SegmentCompression;
import dev.lanyard.files.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** The finished segments on disk: an unbroken run, within a window of time and a number of bytes. One thread uses it. */
public final class SegmentStore {
    private final Path folder;
    private final Duration window;
    private final long maxBytes;
    private final Deque<Stored> stored = new ArrayDeque<>();
    private long count;
    private long bytes;

    /** A segment's file, and the times of day that it covers. */
    public record Stored(Path file, long since, long until, int bytes) {}

    public SegmentStore(Path folder, Duration window, long maxBytes) {
        this.folder = folder;
        this.window = window;
        this.maxBytes = maxBytes;
    }

    /** Adds a segment. If that fails, the run is broken, and the caller has to clear the shelf. */
    public void add(byte[] segment, long since, long until) throws IOException {
        byte[] packed = SegmentCompression.pack(segment);
        Path file = OwnerOnly.createFile(OwnerOnly.createDirectories(folder).resolve(++count + ".gz"));
        stored.add(new Stored(Files.write(file, packed), since, until, packed.length));
        bytes += packed.length;
        while (!stored.isEmpty() && (bytes > maxBytes || stored.getFirst().until() < until - window.toMillis())) {
            dropOldest();
        }
    }

    private void dropOldest() {
        bytes -= stored.getFirst().bytes();
        FileUtils.deleteQuietly(stored.remove().file().toFile());
    }

    public void clear() {
        stored.clear();
        bytes = 0;
        FileUtils.deleteQuietly(folder.toFile());
    }

    /** Oldest first. If a file has been removed or replaced, the run begins after it. */
    public List<Stored> segments() {
        while (stored.stream().anyMatch(segment -> segment.file().toFile().length() != segment.bytes())) {
            dropOldest();
        }
        return List.copyOf(stored);
    }
}
