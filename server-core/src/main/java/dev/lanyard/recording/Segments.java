package dev.lanyard.recording;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A segment is stored as gzip members, one for each piece, so that it can be added to as it grows. */
final class Segments {
    /** Far more than the recorder writes; a file that unpacks to more is not one of its own. */
    private static final int MAX_BYTES = 512 << 20;

    private Segments() {}

    static byte[] pack(byte[] piece) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            gzip.write(piece);
        }
        return packed.toByteArray();
    }

    static byte[] unpack(InputStream packed) throws IOException {
        // From an array, because the JDK looks for a further member only if the stream says that more is available.
        try (packed; InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(packed.readNBytes(MAX_BYTES)))) {
            return gzip.readNBytes(MAX_BYTES);
        }
    }
}
