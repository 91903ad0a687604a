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
 * @param handles open files and sockets; empty on a system without {@code /proc}
 */
record Vitals(long pid, long heapKb, long directKb, long threads, OptionalLong handles) {
    /** What the JVM needs. Without the second, a full collection leaves some garbage in place, which looks alive. */
    static final List<String> OPTIONS = List.of("-XX:NativeMemoryTracking=summary", "-XX:MarkSweepDeadRatio=0");

    /** What may come and go in a process that leaks nothing: caches, a pool's chunks, idle workers, a log's rotation. */
    private static final long HEAP_SLACK_KB = 3 << 10;

    private static final long DIRECT_SLACK_KB = 8 << 10;
    private static final long THREAD_SLACK = 4;
    private static final long HANDLE_SLACK = 8;

    static Vitals of(long pid) {
        // The histogram collects garbage first. One jcmd takes several commands as lines.
        String report = Programs.jcmd(pid, "GC.class_histogram\nVM.native_memory summary scale=KB\nThread.print");
        String[] handles = new File("/proc/" + pid + "/fd").list();
        long directKb =
                report.contains(" Other (") ? number(report, "Other \\(reserved=\\d+KB, committed=(\\d+)KB") : 0;

        return new Vitals(
                pid,
                number(report, "(?m)^Total +\\d+ +(\\d+)") >> 10,
                directKb,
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
        return new Vitals(pid, heapKb + (heap << 10), directKb + (direct << 10), threads, handles);
    }

    /** What has grown since {@code earlier} by more than the slack. */
    List<String> growthSince(Vitals earlier) {
        return Stream.of(
                        pid != earlier.pid ? "it is another process" : "",
                        heapKb > earlier.heapKb + HEAP_SLACK_KB ? "heap" : "",
                        directKb > earlier.directKb + DIRECT_SLACK_KB ? "direct memory" : "",
                        threads > earlier.threads + THREAD_SLACK ? "threads" : "",
                        handles.orElse(0) > earlier.handles.orElse(0) + HANDLE_SLACK ? "handles" : "")
                .filter(what -> !what.isEmpty())
                .toList();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "heap %.1f MB, direct %.1f MB,  %d threads, %s",
                heapKb / 1024.0,
                directKb / 1024.0,
                threads,
                handles.isPresent() ? handles.getAsLong() + " handles" : "handles not counted without /proc");
    }
}
