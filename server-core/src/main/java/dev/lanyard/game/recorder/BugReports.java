package dev.lanyard.game.recorder;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Timeline;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.journal.SegmentCompression;
import dev.lanyard.engine.protocol.BugNote;
import dev.lanyard.engine.replay.Timelines;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.wire.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns what the recorder holds into a file, when the host, a tester or an exception asks. Call it on the main loop. */
public final class BugReports {
    private static final Logger LOG = LoggerFactory.getLogger(BugReports.class);
    private static final String HOST = "host";
    private static final int MAX_NOTE = 2000;
    private static final long TESTER_PAUSE_MILLIS = 10_000;
    private static final long EXCEPTION_PAUSE_MILLIS = 60_000;
    private static final long SAME_EXCEPTION_PAUSE_MILLIS = 600_000;
    private static final int MAX_WAITING = 4;

    private final ToChild.Configure configuration;
    private final Parent parent;
    private final CurrentWorld currentWorld;
    private final Recorder recorder;
    private final Executor loop;
    private final BlockingQueue<List<LogLine>> serverLog = new ArrayBlockingQueue<>(1);
    private final AtomicInteger waiting = new AtomicInteger();

    /** When each kind of report may next be made. */
    private final Map<String, Long> notBefore = new HashMap<>();

    private record Wish(
            String kind,
            String source,
            String note,
            List<Timeline.ClientLine> clientLog,
            @Nullable String file) {}

    public BugReports(
            ToChild.Configure configuration,
            Parent parent,
            CurrentWorld currentWorld,
            Recorder recorder,
            Executor loop) {
        this.configuration = configuration;
        this.parent = parent;
        this.currentWorld = currentWorld;
        this.recorder = recorder;
        this.loop = loop;
    }

    public CompletableFuture<Reply> byHost(Command.MarkBug mark) {
        return write(new Wish(HOST, HOST, mark.note(), List.of(), mark.file()));
    }

    /** Says whether the report is taken. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is logged.
    public boolean byTester(String player, BugNote note) {
        if (waiting.get() >= MAX_WAITING || !mayReport("tester " + Names.key(player), TESTER_PAUSE_MILLIS)) {
            return false;
        }
        long now = System.currentTimeMillis();
        write(new Wish(
                "tester",
                player,
                note.note(),
                note.log().stream()
                        .map(line -> new Timeline.ClientLine(now - line.ageMillis(), line.text()))
                        .toList(),
                null));
        return true;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is logged.
    public void byException(Handler handler, Throwable failure) {
        if (isAllowed("exception")
                && mayReport(handler + " " + failure.getClass().getName(), SAME_EXCEPTION_PAUSE_MILLIS)) {
            mayReport("exception", EXCEPTION_PAUSE_MILLIS);
            Wish wish = new Wish("exception", "exception", handler + " threw " + failure, List.of(), null);
            // Once the event has ended, so that all of it is in.
            loop.execute(() -> write(wish));
        }
    }

    private boolean isAllowed(String kind) {
        return notBefore.getOrDefault(kind, 0L) <= System.currentTimeMillis();
    }

    private boolean mayReport(String kind, long pauseMillis) {
        long now = System.currentTimeMillis();
        notBefore.values().removeIf(time -> time <= now);
        return notBefore.putIfAbsent(kind, now + pauseMillis) == null;
    }

    /** Any thread: the supervisor's answer to {@link FromChild.WantLog}. */
    public void logArrived(List<LogLine> lines) {
        serverLog.offer(lines);
    }

    private CompletableFuture<Reply> write(Wish wish) {
        Recorder.Capture capture = recorder.capture();
        World world = currentWorld.world();
        waiting.incrementAndGet();
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        Path file = write(wish, capture, world);
                        LOG.info("Recorded a bug report from {} in {}", wish.source(), file);
                        return capture.stoppedBecause().isEmpty()
                                ? Reply.done("The recording is in " + file)
                                : Reply.refused("The last moments were not recorded. " + capture.stoppedBecause()
                                        + " What there is, with the log, is in " + file);
                    } catch (Exception e) {
                        LOG.error("A bug report could not be written: {}", e.toString());
                        return Reply.refused("The recording could not be written (" + e + ").");
                    } finally {
                        waiting.decrementAndGet();
                    }
                },
                recorder.thread);
    }

    private Path write(Wish wish, Recorder.Capture capture, World world) throws Exception {
        serverLog.clear();
        parent.send(new FromChild.WantLog());
        // People report late, but an exception is recorded as it happens and needs only what led up to it.
        List<SegmentStore.Stored> shelved =
                wish.kind().equals("exception") ? List.of() : recorder.segmentStore.segments();
        shelved = shelved.subList(0, Math.max(0, shelved.size() - capture.shelved()));
        List<Callable<InputStream>> segments = new ArrayList<>();
        shelved.forEach(stored -> segments.add(() -> Files.newInputStream(stored.file())));
        capture.segments()
                .forEach(segment ->
                        segments.add(() -> new ByteArrayInputStream(SegmentCompression.pack(segment.toBytes()))));
        List<byte[]> recent = capture.segments().stream()
                .map(segment -> segment.withoutState().toBytes())
                .toList();

        Timeline timeline = new Timeline(
                Timelines.lastMessages(recent, world.definition()),
                Objects.requireNonNullElse(serverLog.poll(2, TimeUnit.SECONDS), List.of()),
                wish.clientLog());
        BugReport report = new BugReport(
                RecordingFile.FORMAT,
                capture.until(),
                shelved.isEmpty() ? capture.since() : shelved.get(0).since(),
                configuration.name(),
                configuration.game(),
                wish.source(),
                wish.note().substring(0, Math.min(wish.note().length(), MAX_NOTE)),
                versions());
        Path folder = RecordingFile.folderIn(Path.of(configuration.data()));
        String stamp = DateTimeFormatter.ofPattern("yyyy-MM-dd_HH-mm-ss-SSS")
                .format(ZonedDateTime.now(ZoneId.systemDefault()));
        Path file = wish.file() != null
                ? Path.of(wish.file())
                : folder.resolve(stamp + "-" + wish.kind() + RecordingFile.SUFFIX);
        new RecordingFile(file).write(report, timeline, segments);
        prune(folder);
        return file;
    }

    private static Map<String, String> versions() {
        Map<String, String> versions = new LinkedHashMap<>();
        versions.put(
                "lanyard",
                Objects.requireNonNullElse(BugReports.class.getPackage().getImplementationVersion(), "unpackaged"));
        versions.put("java", Runtime.version().toString());
        versions.put("system", System.getProperty("os.name") + " " + System.getProperty("os.version"));
        return versions;
    }

    /** Testers and exceptions must not be able to fill the disk. The host's own recordings are never deleted. */
    private void prune(Path folder) throws IOException {
        long room = (long) configuration.settings().get(Keys.REPORTS_MB) << 20;
        boolean newest = true;
        for (RecordingFile recording : RecordingFile.in(folder)) {
            if (String.valueOf(recording.path().getFileName())
                    .matches("[0-9_-]+(tester|exception)\\" + RecordingFile.SUFFIX)) {
                room -= Files.size(recording.path());
                if (room < 0 && !newest) {
                    LOG.warn(
                            "Deleted the old bug report {} ({})",
                            recording.path().getFileName(),
                            Keys.REPORTS_MB.key());
                    Files.delete(recording.path());
                }
                newest = false;
            }
        }
    }
}
