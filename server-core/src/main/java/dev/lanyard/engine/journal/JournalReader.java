package dev.lanyard.engine.journal;

import dev.lanyard.engine.state.HeapGuard;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Reads one journal, whether its game is running, stuck or gone. */
public final class JournalReader {
    private final JournalDisk disk;
    private final long number;
    private final Ring ring;
    private final int ringBytes;
    private final List<Segment> segments;
    private final CRC32C crc = new CRC32C();

    /**
     * The newest entries.
     *
     * @param entries those of each segment from the first that was asked for, as far as players may have seen their output
     * @param last the segment in which they end
     * @param end the position at which they do
     * @param cutShort whether that is in the middle of an event
     * @param fatal what followed, up to a method that was running; null if none was
     */
    public record Tail(
            List<ByteBuffer> entries,
            Segment last,
            long end,
            boolean cutShort,
            @Nullable Fatal fatal) {}

    /**
     * Events that nobody has seen the output of. The last of them had not ended.
     *
     * @param entries all of the last segment's, with those events at their end
     * @param from where those begin in it
     * @param handler the index of the method that was running
     * @param aborted whether the host had given it up
     * @param pardoned whether it was ended to make way for new code
     */
    public record Fatal(ByteBuffer entries, int from, int handler, boolean aborted, boolean pardoned) {}

    /** Throws {@link IllegalArgumentException} if this Lanyard cannot read it. */
    public JournalReader(JournalDisk disk, long number) throws IOException {
        this.disk = disk;
        this.number = number;
        // The ring first: whatever has left it by the time that the files are read is in them.
        ring = new Ring(ByteBuffer.wrap(disk.read(number + "/" + Ring.NAME)));
        ringBytes = ring.stream().capacity();
        segments = Segment.among(disk.names(), number);
    }

    /** The numbers of the journals on a disk, newest first. */
    public static List<Long> numbers(JournalDisk disk) throws IOException {
        return disk.names().stream()
                .filter(name -> name.matches("\\d{1,18}/.*"))
                .map(name -> Long.valueOf(name.substring(0, name.indexOf('/'))))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    public long number() {
        return number;
    }

    public Ring.State state() {
        return ring.state();
    }

    /** Whether its last process was asked to end, and to leave its world to the next. */
    public boolean wasSuspended() {
        return ring.isSuspended();
    }

    /** Oldest first. */
    public List<Segment> segments() {
        return segments;
    }

    /** Null if the segment has none that is whole. Throws {@link TooLargeException} if there is no room to read it. */
    public @Nullable Checkpoint checkpoint(Segment segment) throws IOException {
        long size = disk.size(segment.checkpoint());
        HeapGuard.require(2 * size);
        return size == 0 ? null : Checkpoint.decode(disk.read(segment.checkpoint()));
    }

    /** Whether the tail is shorter than what was once safely on disk, or runs past a checkpoint that it cannot do without. */
    public boolean isDamaged(Segment first, Tail tail) {
        return tail.end() < ring.forced()
                || segments.stream()
                        .anyMatch(segment -> segment.start().isBreak()
                                && segment.position() > first.position()
                                && segment.position() < tail.end());
    }

    /** Reads from the start of a segment for as long as the stream is unbroken. */
    public Tail tail(Segment first, boolean withPrivate) throws IOException {
        List<ByteBuffer> entries = new ArrayList<>();
        for (int i = segments.indexOf(first); ; i++) {
            Segment segment = segments.get(i);
            ByteBuffer file = ByteBuffer.wrap(logOf(segment));
            Scan scan = new Scan(segment.position(), file.limit() + ringBytes, withPrivate);
            scan.read(file, segment.position());
            long next = i + 1 < segments.size() ? segments.get(i + 1).position() : Long.MAX_VALUE;
            long inRing = scan.position;
            // After a loss of power, the ring may have the end of a segment that is not the last.
            ByteBuffer rest = inRing == next ? ByteBuffer.allocate(0) : ringFrom(inRing);
            scan.read(rest, inRing, next);
            if (scan.position == next) {
                entries.add(scan.entries.flip());
                continue;
            }
            entries.add(scan.entries.slice(0, scan.seenBytes));
            return new Tail(entries, segment, scan.seen, scan.cutShort, fatal(scan, rest, inRing));
        }
    }

    /** A finished segment as a recording has it; null if it is not whole. */
    public byte @Nullable [] packed(Segment segment, long end) throws IOException {
        if (disk.size(segment.log()) == 0 && disk.size(segment.checkpoint()) == 0 && disk.size(segment.packed()) > 0) {
            return disk.read(segment.packed());
        }
        ByteBuffer entries = entries(segment, end, false);
        return entries == null ? null : pack(segment, List.of(entries));
    }

    /** These entries of a segment behind its checkpoint, if it has one, as a recording has them. */
    public byte[] pack(Segment segment, List<ByteBuffer> entries) throws IOException {
        Checkpoint checkpoint = checkpoint(segment);
        return SegmentCompression.pack(
                Stream.concat(Stream.ofNullable(checkpoint).map(Checkpoint::entry), entries.stream())
                        .toList(),
                segment.since());
    }

    /** Those of a finished segment that is not packed; null if they do not reach its end. */
    public @Nullable ByteBuffer entries(Segment segment, long end, boolean withPrivate) throws IOException {
        byte[] file = logOf(segment);
        Scan scan = new Scan(segment.position(), file.length, withPrivate);
        scan.read(ByteBuffer.wrap(file), segment.position());
        return scan.position == end ? scan.entries.flip() : null;
    }

    /** How much of a segment's log is whole blocks, up to a position. */
    long wholeBytes(Segment segment, long end) throws IOException {
        byte[] file = logOf(segment);
        Scan scan = new Scan(segment.position(), file.length, false);
        scan.read(ByteBuffer.wrap(file), segment.position());
        return Math.min(scan.position, end) - segment.position();
    }

    private byte[] logOf(Segment segment) throws IOException {
        return disk.size(segment.log()) == 0 ? new byte[0] : disk.read(segment.log());
    }

    /** One lap of the ring, beginning at this position. */
    ByteBuffer ringFrom(long position) {
        int offset = (int) (position % ringBytes);
        return ByteBuffer.allocate(ringBytes)
                .put(ring.stream().position(offset))
                .put(ring.stream().limit(offset))
                .flip();
    }

    private @Nullable Fatal fatal(Scan scan, ByteBuffer rest, long base) {
        long running = ring.runningAt();
        if (running <= scan.seen) {
            return null;
        }
        int header = (int) (scan.position - base);
        if (running > scan.position) {
            boolean open = running - base <= rest.limit()
                    && running >= scan.position + Blocks.HEADER_BYTES
                    && rest.getInt(header) == Blocks.OPEN
                    && rest.getInt(header + Integer.BYTES) == (int) scan.position;
            if (!open) {
                return null;
            }
            scan.entries.put(
                    rest.slice(header + Blocks.HEADER_BYTES, (int) (running - scan.position) - Blocks.HEADER_BYTES));
        }
        int length = running > scan.position ? scan.entries.position() : scan.runningBytes;
        return new Fatal(
                scan.entries.slice(0, length),
                scan.seenBytes,
                ring.runningHandler(),
                ring.isAborted(),
                ring.isPardoned());
    }

    /** Joins the bytes of whole blocks. */
    private final class Scan {
        final ByteBuffer entries;
        final boolean withPrivate;
        long position;

        /** The end of what players may have seen, in the stream and in the entries. */
        long seen;

        int seenBytes;
        boolean cutShort;

        /** Where in the entries the running method began, if that is in a whole block. */
        int runningBytes;

        Scan(long position, int maxBytes, boolean withPrivate) {
            this.position = position;
            this.withPrivate = withPrivate;
            seen = position;
            entries = ByteBuffer.allocate(maxBytes);
        }

        void read(ByteBuffer bytes, long base) {
            read(bytes, base, Long.MAX_VALUE);
        }

        void read(ByteBuffer bytes, long base, long end) {
            for (Blocks.Block block;
                    position < end && (block = Blocks.at(bytes, base, position, ringBytes, crc)) != null;
                    position = block.next()) {
                if (withPrivate || !block.is(Blocks.PRIVATE)) {
                    long before = ring.runningAt() - position - Blocks.HEADER_BYTES;
                    if (before >= 0) {
                        runningBytes = entries.position() + (int) Math.min(before, block.length());
                    }
                    entries.put(bytes.slice(block.offset(), block.length()));
                }
                if (block.is(Blocks.IDLE | Blocks.PARTIAL)) {
                    seen = block.next();
                    seenBytes = entries.position();
                    cutShort = block.is(Blocks.PARTIAL);
                }
            }
        }
    }
}
