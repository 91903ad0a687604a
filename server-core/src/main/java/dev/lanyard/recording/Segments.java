package dev.lanyard.recording;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Segments are stored as gzip, packed for speed. */
public final class Segments {
    /** Far more than the recorder writes; a file that unpacks to more is not one of its own. */
    private static final int MAX_BYTES = 512 << 20;

    private Segments() {}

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

    static byte[] unpack(InputStream packed) throws IOException {
        try (packed;
                InputStream gzip = new GZIPInputStream(packed, 1 << 16)) {
            return gzip.readNBytes(MAX_BYTES);
        }
    }
}
