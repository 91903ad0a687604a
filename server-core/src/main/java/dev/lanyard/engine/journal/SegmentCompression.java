package dev.lanyard.engine.journal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Segments are stored as gzip, packed for speed. */
public final class SegmentCompression {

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
}
