package dev.lanyard.engine.journal;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.state.Documents;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Segments are stored as gzip, packed for speed, with their {@link SegmentOutline} as its comment. */
public final class SegmentCompression {

    private static final int HEADER_BYTES = 10;
    private static final int FLAGS = 3;
    private static final byte HAS_COMMENT = 16;
    private static final int MAX_COMMENT_BYTES = 1 << 20;

    private SegmentCompression() {}

    /** Whether a replay can begin with this packed segment. */
    public static boolean beginsWithCheckpoint(byte[] packed) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            return in.read() == EntryWriter.CHECKPOINT;
        }
    }

    public static byte[] pack(List<ByteBuffer> parts) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed, 1 << 16) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            for (ByteBuffer part : parts) {
                gzip.write(part.array(), part.arrayOffset() + part.position(), part.remaining());
            }
        }
        return packed.toByteArray();
    }

    /** The same with the outline, for a segment that began at this time of day. */
    public static byte[] pack(List<ByteBuffer> parts, long since) throws IOException {
        byte[] plain = pack(parts);
        byte[] comment;
        try {
            comment = Documents.toBytes(SegmentOutline.of(parts, since));
        } catch (ProblemException tornByACrash) {
            return plain;
        }
        return ByteBuffer.allocate(plain.length + comment.length + 1)
                .put(plain, 0, HEADER_BYTES)
                .put(FLAGS, HAS_COMMENT)
                .put(comment)
                .put((byte) 0)
                .put(plain, HEADER_BYTES, plain.length - HEADER_BYTES)
                .array();
    }

    /** Reads no more of a packed segment than its outline; null if it has none. */
    static @Nullable SegmentOutline outline(InputStream packed) throws IOException {
        InputStream in = new BufferedInputStream(packed);
        byte[] header = in.readNBytes(HEADER_BYTES);
        if (header.length < HEADER_BYTES || header[FLAGS] != HAS_COMMENT) {
            return null;
        }
        ByteArrayOutputStream comment = new ByteArrayOutputStream();
        for (int next; comment.size() < MAX_COMMENT_BYTES && (next = in.read()) > 0; ) {
            comment.write(next);
        }
        return NullChecks.check(Documents.fromBytes(comment.toByteArray(), SegmentOutline.class), "outline");
    }

    static byte[] unpack(byte[] packed) throws IOException {
        // The size is gzip's last field.
        int size = packed.length < HEADER_BYTES
                ? -1
                : ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN).getInt(packed.length - Integer.BYTES);
        if (size < 0 || size > ZipReader.MAX_BYTES) {
            throw new IOException(
                    "a segment is cut short, or unpacks to more than " + (ZipReader.MAX_BYTES >> 20) + " MB");
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed), 1 << 16)) {
            byte[] bytes = IOUtils.toByteArray(in, size);
            // Reading its end checks its checksum.
            if (in.read() >= 0) {
                throw new IOException("a segment is longer than it says");
            }
            return bytes;
        }
    }
}
