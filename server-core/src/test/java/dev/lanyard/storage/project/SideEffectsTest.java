package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.SourceNote;
import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SideEffectsTest {
    private static final String IMPORTS =
            "package quest; import dev.lanyard.api.*; import java.io.*; import java.net.*;"
                    + " import java.net.http.*; import java.nio.file.*; import java.util.*; import java.util.concurrent.*; ";

    /** Each line that ends in a comment must get one note, which starts with that comment, and no other line any. */
    private static final String GAME = IMPORTS + """
            public class Quest extends Base implements Controller {
                static final Path P = Path.of("p");
                static final File F = new File("f");
                static final HttpClient HTTP = HttpClient.newHttpClient();
                final Writer log = new FileWriter(F); // new FileWriter() changes a file
                Quest() throws IOException {}

                @Message(10) record Say(String text) {
                    Say { F.mkdir(); } // File.mkdir()
                    public String text() { F.mkdirs(); return text; } // File.mkdirs()
                    void unused() { F.delete(); }
                }
                @GameState static class Scores { List<Entry> entries; void export() { F.delete(); } }
                static class Entry implements Comparable<Entry> {
                    boolean made = F.delete(); // File.delete()
                    public int compareTo(Entry other) { F.deleteOnExit(); return 0; } // File.deleteOnExit()
                    public void export() { F.delete(); }
                }
                record Done() { Done { F.delete(); } } // File.delete()
                @OnEvent void done(Done done) {}

                @Handle void calls(Say say) throws Exception {
                    Files.writeString(P, ""); // Files.writeString() changes a file
                    Files.move(P, P); // Files.move()
                    Files.copy(P, P); // Files.copy()
                    new PrintWriter("out.txt"); // new PrintWriter()
                    new Socket("localhost", 1); // new Socket() uses the network
                    new URL("http://localhost").openStream(); // URL.openStream()
                    HTTP.send(null, null); // HttpClient.send()
                    java.sql.DriverManager.getConnection(""); // DriverManager.getConnection() uses a database
                    new ProcessBuilder().start(); // ProcessBuilder.start() starts a process
                    new Worker().start(); // Quest.Worker.start() starts work on another thread
                    ForkJoinPool.commonPool().execute(() -> {}); // ForkJoinPool.execute()
                    CompletableFuture.runAsync(() -> {}); // CompletableFuture.runAsync()
                }
                static class Worker extends Thread {}

                @OnJoin void harmless(Game game) throws Exception {
                    Files.readString(P);
                    Files.copy(P, System.out);
                    new FileReader(F).close();
                    new RandomAccessFile(F, "r").readInt();
                    getClass().getResource("map.txt").openStream();
                    new PrintWriter(new StringWriter()).println(F.exists());
                    System.out.println(new URL("http://localhost").getHost());
                    org.slf4j.LoggerFactory.getLogger("quest").info("hello");
                    game.background(new Post());
                    System.exit(1);
                }

                @OnTick void indirect() {
                    first(3);
                    List.of(F).forEach(File::delete); // File.delete()
                    List.of(F).forEach(file -> {
                        file.renameTo(F); // File.renameTo()
                    });
                    List.of(F).forEach(Quest::referenced);
                    Sink sink = null;
                    sink.put();
                    Runnable later = new Runnable() {
                        public void run() { F.delete(); } // File.delete()
                    };
                    Object lazy = Lazy.MADE;
                    Task<Done> inline = new Inline();
                    try { inline.run(); } catch (Exception e) {}
                }
                void first(int depth) { switch (depth) { case 1, 2, 3 -> first(depth - 1); default -> second(); } }
                private void second() { F.delete(); } // File.delete()
                static void referenced(File file) { file.delete(); } // File.delete()
                interface Sink { void put(); }
                static class Disk implements Sink { public void put() { F.delete(); } } // File.delete()
                static class Lazy { static final Boolean MADE = F.mkdir(); } // File.mkdir()
                @Override void inherited() { F.delete(); } // File.delete()
            }
            abstract class Base { @OnLeave void inherited() {} }
            record Post() implements Task<Quest.Done> { public Quest.Done run() { return null; } }
            record Inline() implements Task<Quest.Done> {
                public Quest.Done run() { Quest.F.delete(); return null; } // File.delete()
            }
            """;

    private static final String UNREPLAYED = IMPORTS + """
            public class Quest implements Controller {
                @OnStart void start() { save(); new Thread(new Runnable() { public void run() { save(); } }).start(); }
                @OnStop void stop() { save(); }
                @OnJoin void join(Game game) { Runnable own = () -> {}; own.run(); game.background(new Store()); }
                static void save() { new File("f").delete(); }
                record Done() {}
                record Store() implements Task<Done> { public Done run() { save(); return null; } }
                record Think() implements Task<Done> { public Done run() throws Exception { Files.size(null); return null; } }
                @SuppressWarnings("lanyard")
                record Repeatable() implements Task<Done> { public Done run() { save(); return null; } }
                static class Walker implements Bot { public void start(BotClient client) { save(); } }
            }
            """;

    private static final String OVERRULED = IMPORTS + """
            public class Quest implements Controller {
                @SuppressWarnings({"unused", "lanyard"})
                @OnJoin void join() {
                    List.of(new File("f")).forEach(file -> file.delete());
                    helper();
                }
                void helper() { new File("f").delete(); }
                @OnLeave void leave() { Stats.Inner.write(); }
                @SuppressWarnings("unused")
                @OnTick void joined() { new File("f").mkdir(); }
            }
            @SuppressWarnings("lanyard")
            class Stats {
                static class Inner { static void write() { new File("f").delete(); } }
            }
            """;

    @TempDir
    Path root;

    private Build build(String source) throws IOException {
        FileTree.write(root.resolve("src/main/java/elsewhere/Quest.java"), source.getBytes(UTF_8));
        return new GameFolder(root).build();
    }

    private static SideEffects of(Path game) throws IOException {
        try (GameClasses classes = GameClasses.open(game)) {
            assertThat(classes.warnings())
                    .containsAll(classes.sideEffects().inEvents().stream()
                            .map(SourceNote::toString)
                            .toList());
            return classes.sideEffects();
        }
    }

    @Test
    void everyEffectThatAnEventCanReachIsNamedWithItsLineInAFolderAndInAJar() throws IOException {
        Path jar = Libraries.pack(build(GAME).classes(), root.resolve("quest.jar"));
        List<String> lines = GAME.lines().toList();

        for (Path game : List.of(root, jar)) {
            List<SourceNote> notes = of(game).inEvents();

            assertThat(notes.stream().map(SourceNote::line))
                    .containsExactlyElementsOf(IntStream.rangeClosed(1, lines.size())
                            .filter(line -> lines.get(line - 1).contains(" // "))
                            .boxed()
                            .toList());
            assertThat(notes).allSatisfy(note -> {
                assertThat(note.file())
                        .isEqualTo(game.equals(jar) ? "quest/Quest.java" : "src/main/java/elsewhere/Quest.java");
                assertThat(note.message())
                        .startsWith(lines.get(note.line() - 1).replaceFirst(".* // ", ""))
                        .contains("cannot be recovered after a crash", "background task");
            });
        }
    }

    @Test
    void whatOnlyTasksStartsStopsAndBotsReachDoesNotCountButMarksTheTask() throws IOException {
        build(UNREPLAYED);

        SideEffects effects = of(root);

        assertThat(effects.inEvents()).isEmpty();
        assertThat(effects.inTask("quest.Quest$Store")).isTrue();
        assertThat(effects.inTask("quest.Quest$Think")).isFalse();
        assertThat(effects.inTask("quest.Quest$Repeatable")).isFalse();
    }

    @Test
    void theAnnotationOverrulesAMethodOrAClassWithWhatItCalls() throws IOException {
        build(OVERRULED);

        assertThat(of(root).inEvents()).extracting(SourceNote::line).containsExactly(10);
    }

    @Test
    void aPrebuiltGameOverrulesInAResource() throws IOException {
        Path classes = root.resolve("classes");
        FileTree.folder(build(OVERRULED).classes()).copyTo(classes, "");
        assertThat(of(classes).inEvents()).extracting(SourceNote::line).containsExactly(4, 7, 10, 14);

        FileTree.write(
                classes.resolve("META-INF/lanyard-suppress.txt"),
                "quest.Quest.join\r\n\r\n quest.Stats \r\n".getBytes(UTF_8));

        assertThat(of(Libraries.pack(classes, root.resolve("quest.jar"))).inEvents())
                .extracting(SourceNote::line)
                .containsExactly(10);
    }
}
