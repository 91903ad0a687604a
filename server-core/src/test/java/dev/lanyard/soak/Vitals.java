package dev.lanyard.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.Programs;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a JVM holds after a full collection.
 *
 * @param directKb buffers outside the heap, by the JVM's native memory tracking
 * @param recorderKb the flight recorder's pages, which grow with the traffic and are not part of {@code directKb}
 * @param handles open files and sockets; empty on a system without {@code /proc}
 */
record Vitals(long pid, long heapKb, long directKb, long recorderKb, long threads, OptionalLong handles) {
    /** What the JVM needs. Without the second, a full collection leaves some garbage in place, which looks alive. */
    static final List<String> OPTIONS = List.of("-XX:NativeMemoryTracking=summary", "-XX:MarkSweepDeadRatio=0");

    /** What may come and go in a process that leaks nothing: caches, a pool's chunks, idle workers, a log's rotation. */
    private static final long HEAP_SLACK_KB = 3 << 10;

    private static final long DIRECT_SLACK_KB = 8 << 10;
    private static final long THREAD_SLACK = 4;
    private static final long HANDLE_SLACK = 8;

    /** The recorder keeps two segments of up to 32 MB and one event. */
    private static final long MOST_RECORDER_KB = 70 << 10;

    /** Nothing else uses Netty's unpooled direct buffers. Each of its two segments starts with a small one. */
    private static final Pattern RECORDER_PAGES =
            Pattern.compile("(\\d+) +\\d+ +io\\.netty\\.buffer\\.UnpooledByteBufAllocator\\$\\w+DirectByteBuf");

    private static final long SMALL_PAGES = 2;
    private static final long PAGE_KB = 512;

    static Vitals of(long pid) {
        // The histogram collects garbage first. One jcmd takes several commands as lines.
        String report = Programs.jcmd(pid, "GC.class_histogram\nVM.native_memory summary scale=KB\nThread.print");
        String[] handles = new File("/proc/" + pid + "/fd").list();
        long outsideKb =
                report.contains(" Other (") ? number(report, "Other \\(reserved=\\d+KB, committed=(\\d+)KB") : 0;
        long pages = RECORDER_PAGES
                .matcher(report)
                .results()
                .mapToLong(row -> Long.parseLong(row.group(1)))
                .sum();
        long recorderKb = Math.max(0, pages - SMALL_PAGES) * PAGE_KB;
        return new Vitals(
                pid,
                number(report, "(?m)^Total +\\d+ +(\\d+)") >> 10,
                // Pages can be freed between the two readings.
                Math.max(0, outsideKb - recorderKb),
                recorderKb,
                number(report, "_java_thread_list=\\w+, length=(\\d+)"),
                handles == null ? OptionalLong.empty() : OptionalLong.of(handles.length));
    }

    private static long number(String report, String pattern) {
        Matcher matcher = Pattern.compile(pattern).matcher(report);
        assertThat(matcher.find()).as("%s in:%n%s", pattern, report).isTrue();
        return Long.parseLong(matcher.group(1));
    }

    /** These figures with an allowance for memory that has a limit of its own. */
    Vitals plusMegabytes(long heap, long direct) {
        return new Vitals(pid, heapKb + (heap << 10), directKb + (direct << 10), recorderKb, threads, handles);
    }

    /** What has grown since {@code earlier} by more than the slack. */
    List<String> growthSince(Vitals earlier) {
        return Stream.of(
                        pid != earlier.pid ? "it is another process" : "",
                        heapKb > earlier.heapKb + HEAP_SLACK_KB ? "heap" : "",
                        directKb > earlier.directKb + DIRECT_SLACK_KB ? "direct memory" : "",
                        recorderKb > MOST_RECORDER_KB ? "the recorder's pages" : "",
                        threads > earlier.threads + THREAD_SLACK ? "threads" : "",
                        handles.orElse(0) > earlier.handles.orElse(0) + HANDLE_SLACK ? "handles" : "")
                .filter(what -> !what.isEmpty())
                .toList();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "heap %.1f MB, direct %.1f MB, recorder %.1f MB, %d threads, %s",
                heapKb / 1024.0,
                directKb / 1024.0,
                recorderKb / 1024.0,
                threads,
                handles.isPresent() ? handles.getAsLong() + " handles" : "handles not counted without /proc");
    }
}
