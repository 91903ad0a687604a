package dev.lanyard.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Timeline;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Route;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.EntryWriter;
import dev.lanyard.engine.journal.Journal;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.MemoryDisk;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.engine.journal.SegmentCompression;
import dev.lanyard.engine.replay.Playback;
import dev.lanyard.engine.replay.Replay;
import dev.lanyard.engine.replay.Timelines;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.engine.world.World;
import dev.lanyard.fixtures.auction.Auction;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A recording opens and replays, or is refused with a problem that a user can read. */
final class RecordingTarget implements Target {
    private static final String SEGMENT = "segments/0.gz";

    private final GameDefinition definition = new GameDefinition(List.of(Auction.class.getNestMembers()));
    private final RecordingFile file;
    private final Part part;
    private final byte[] stored;
    private final Map<String, byte[]> entries = new LinkedHashMap<>();
    private final List<Object> undamaged;

    /** What an input stands for. All but the first two get past the checksums. */
    enum Part {
        FILE,
        /** Changes to the stored file: two bytes say where, and a third which bits. */
        DAMAGE,
        REPORT,
        TIMELINE,
        SEGMENT
    }

    RecordingTarget(Part part, Path scratch) throws IOException {
        this.part = part;
        file = new RecordingFile(scratch.resolve("input" + RecordingFile.SUFFIX));
        try (InputStream fixture =
                requireNonNull(getClass().getResourceAsStream("/recordings/format-3-auction.lanyard"))) {
            stored = fixture.readAllBytes();
        }
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(stored))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                entries.put(entry.getName(), zip.readAllBytes());
            }
        }
        Files.write(file.path(), stored);
        undamaged = List.of(file.report(), file.timeline(), Replay.run(file, definition));
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        Files.write(file.path(), stored);
        List<byte[]> segments = new ArrayList<>();
        file.segments(segments::add);
        return switch (part) {
            case FILE -> List.of(stored);
            case DAMAGE -> List.of(new byte[0], new byte[] {0, 100, 1});
            case REPORT -> List.of(entries.get("report.json"));
            case TIMELINE -> List.of(entries.get("timeline.json"));
            case SEGMENT -> List.of(segments.get(0), midMatch());
        };
    }

    /** A segment whose checkpoint has players, a room and timers, and which has the events that the stored one lacks. */
    private byte[] midMatch() throws IOException {
        World world = play();
        byte[] bid = "{\"lot\":\"vase\",\"gold\":50}".getBytes(UTF_8);
        Route route = requireNonNull(definition.request(10));
        world.request(
                1, route, assertDoesNotThrow(() -> definition.codec().decode(route.type(), bid, 0, bid.length)), 0);
        MemoryDisk disk = new MemoryDisk();
        Journal journal = Journal.create(disk, 1, 1 << 16);
        journal.checkpoint(
                new byte[0],
                new Entry.Checkpoint(Snapshot.of(world, Purpose.CHECKPOINT, Written::flawless), false),
                "a",
                0,
                Segment.Start.CODE);
        EntryWriter writer = journal.entries();
        world.advanceTo(world.now() + 1000);
        writer.at(world);
        writer.due();
        writer.taken();
        writer.request(2, 0, route.id(), bid, 0, bid.length);
        writer.cutShort();
        Stream.of(
                        new Event.Presence(1, false),
                        new Event.NewTables(Snapshot.of(world, Purpose.CHECKPOINT, Written::flawless)
                                .tables()),
                        new Event.Leave(2))
                .forEach(writer::other);
        writer.due();
        journal.seal();
        JournalReader reader = new JournalReader(disk, 1);
        Segment only = reader.segments().get(0);
        return new GZIPInputStream(new ByteArrayInputStream(
                        reader.pack(only, reader.tail(only, false).entries())))
                .readAllBytes();
    }

    /** As the test kit does, which goes on where a replay stops at the first difference. */
    private World play() {
        Object deaf = Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Host.class},
                (proxy, method, arguments) ->
                        method.isDefault() ? InvocationHandler.invokeDefault(proxy, method, arguments) : null);
        return new Playback(definition, (Host) deaf).play(file, who -> {}, () -> {});
    }

    @Override
    public void check(byte[] input) throws IOException {
        Files.write(
                file.path(),
                switch (part) {
                    case FILE -> input;
                    case DAMAGE -> damaged(input);
                    case REPORT -> with("report.json", input);
                    case TIMELINE -> with("timeline.json", input);
                    case SEGMENT -> with(SEGMENT, SegmentCompression.pack(List.of(ByteBuffer.wrap(input))));
                });
        try {
            switch (part) {
                case DAMAGE ->
                    assertEquals(undamaged, List.of(file.report(), file.timeline(), Replay.run(file, definition)));
                case REPORT -> assertWhole(file.report());
                case TIMELINE -> assertWhole(file.timeline());
                case SEGMENT -> {
                    Replay.run(file, definition);
                    Timelines.lastMessages(List.of(), List.of(ByteBuffer.wrap(input)), definition);
                    play();
                }
                case FILE -> {
                    assertWhole(file.timeline());
                    Replay.run(file, definition);
                }
            }
        } catch (ProblemException declared) {
            assertFalse(declared.problem().remedy().isBlank());
        }
    }

    private static void assertWhole(BugReport report) {
        Stream.of(report.game(), report.gamePath(), report.source(), report.note())
                .forEach(Objects::requireNonNull);
        report.versions().values().forEach(Objects::requireNonNull);
    }

    private static void assertWhole(Timeline timeline) {
        Stream.of(
                        timeline.messages().stream()
                                .flatMap(it -> Stream.of(it.player(), it.type(), it.outcome(), it.json())),
                        timeline.serverLog().stream().flatMap(it -> Stream.of(it.source(), it.level(), it.text())),
                        timeline.clientLog().stream().map(Timeline.ClientLine::text))
                .forEach(values -> values.forEach(Objects::requireNonNull));
    }

    private byte[] damaged(byte[] changes) {
        byte[] bytes = stored.clone();
        for (ByteBuffer next = ByteBuffer.wrap(changes); next.remaining() > Character.BYTES; ) {
            int at = next.getChar() % bytes.length;
            bytes[at] ^= next.get();
        }
        return bytes;
    }

    /** A sound zip of the report and that entry. */
    private byte[] with(String name, byte[] content) throws IOException {
        Map<String, byte[]> chosen = new LinkedHashMap<>(Map.of("report.json", entries.get("report.json")));
        chosen.put(name, content);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(0);
            for (Map.Entry<String, byte[]> entry : chosen.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
