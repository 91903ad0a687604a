package dev.lanyard.engine.journal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Segments are stored as gzip, packed for speed. */
public final class SegmentCompression {

    private SegmentCompression() {}

    public static byte[] pack(byte[] segment) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed, 1 << 16) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            gzip.write(segment);
        }
        return packed.toByteArray();
    }
}
