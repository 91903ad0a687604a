package dev.lanyard.gateway.web;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of a file from {@code start} up to, and without, {@code end}. */
record ByteRange(long start, long end) {
    private static final Pattern ONE_RANGE = Pattern.compile("bytes=(?:(\\d{1,18})-(\\d{1,18})?|-(\\d{1,18}))");

    /** What a Range header asks of a file. Null for several ranges or nonsense, which get the whole file. */
    static @Nullable ByteRange parse(String header, long size) {
        Matcher range = ONE_RANGE.matcher(header);
        if (!range.matches()) {
            return null;
        }
        if (range.group(3) != null) {
            return new ByteRange(Math.max(0, size - Long.parseLong(range.group(3))), size);
        }
        long end = range.group(2) == null ? size : Math.min(size, Long.parseLong(range.group(2)) + 1);
        return new ByteRange(Long.parseLong(range.group(1)), end);
    }

    long length() {
        return end - start;
    }
}
