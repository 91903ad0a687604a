package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GameFolderIT {
    @TempDir
    Path temporary;

    private GameFolder game;

    @BeforeEach
    void makeFolder() {
        game = new GameFolder(temporary.resolve("我的 game #1 100%"));
    }

    private void write(String name, byte[] content) throws IOException {
        FileTree.write(game.root().resolve(name), content);
    }

    private static String answering(String expression) {
        return "public class Answer implements java.util.concurrent.Callable<Object> {\r\n"
                + "public Object call() throws Exception {\r\n return " + expression + "; } }";
    }

    private void answerWith(String expression) throws IOException {
        write("src/main/java/Answer.java", answering(expression).getBytes(UTF_8));
    }

    private static Object answer(GameClasses classes) throws Exception {
        Class<?> type = classes.all().stream()
                .filter(Callable.class::isAssignableFrom)
                .findFirst()
                .orElseThrow();
        return ((Callable<?>) type.getConstructor().newInstance()).call();
    }

    private Object answer() throws Exception {
        try (GameClasses classes = GameClasses.open(game.root())) {
            return answer(classes);
        }
    }

    private List<SourceNote> errors() {
        return catchThrowableOfType(ProblemException.class, game::build)
                .problem()
                .errors();
    }

    @Test
    void anUnchangedGameIsNotCompiledAgainAndAChangedOneIsWhateverItsFilesTimes() throws Exception {
        answerWith("1");
        Path compiled = game.build().classes().resolve("Answer.class");
        Files.setLastModifiedTime(compiled, FileTime.fromMillis(0));
        answerWith("1");

        assertThat(game.build().classes()).isEqualTo(compiled.getParent());
        assertThat(Files.getLastModifiedTime(compiled).toMillis()).isZero();

        Path source = game.root().resolve("src/main/java/Answer.java");
        FileTime saved = Files.getLastModifiedTime(source);
        answerWith("2");
        Files.setLastModifiedTime(source, saved);
        assertThat(answer()).isEqualTo(2);
    }

    @Test
    void aLoadedGameKeepsItsClassesLibrariesAndResourcesWhileANewerOneLoads() throws Exception {
        answerWith("dice.Dice.roll() + new String(getClass().getResourceAsStream(\"/a.txt\").readAllBytes())");
        Libraries.writeDice(game.root().resolve("lib/dice.jar"), 1, temporary.resolve("scratch"));
        write("src/main/resources/a.txt", "old".getBytes(UTF_8));

        try (GameClasses old = GameClasses.open(game.root())) {
            Libraries.writeDice(game.root().resolve("lib/dice.jar"), 2, temporary.resolve("scratch"));
            write("src/main/resources/a.txt", "new".getBytes(UTF_8));

            assertThat(answer()).isEqualTo("2new");
            assertThat(answer(old)).isEqualTo("1old");
        }
    }

    @Test
    void oldBuildsAreDeletedUnlessAProcessUsesThem() throws IOException {
        answerWith("0");
        Path used = game.build().classes();
        Path builds = used.getParent().getParent();
        long other = ProcessHandle.current().parent().orElseThrow().pid();
        Files.writeString(
                builds.resolveSibling("users/" + other),
                used.getParent().getFileName().toString());

        for (int i = 1; i <= 7; i++) {
            answerWith("" + i);
            game.build();
        }

        assertThat(builds.toFile().list()).hasSize(5);
        assertThat(used.resolve("Answer.class")).exists();
    }

    @Test
    void aDebuggerFindsLinesAndVariables() throws Exception {
        answerWith("new Exception().getStackTrace()[0].toString()");

        assertThat(answer().toString()).endsWith("(Answer.java:3)");
        assertThat(game.build().classes().resolve("Answer.class"))
                .content(StandardCharsets.ISO_8859_1)
                .contains("LocalVariableTable");
    }

    @Test
    void everyCompileErrorHasItsFileAndLine() throws IOException {
        answerWith("missing");
        write("src/main/java/怪物/Boss.java", "package 怪物;\nclass Boss { int life = \"\"; }".getBytes(UTF_8));

        assertThat(errors())
                .extracting(SourceNote::file, SourceNote::line)
                .containsExactly(tuple("src/main/java/Answer.java", 3), tuple("src/main/java/怪物/Boss.java", 2));
        assertThat(errors().get(0).message())
                .contains("cannot find symbol", "missing")
                .doesNotContain("\n");
    }

    @Test
    void aGameCannotCompileAgainstLanyardsInsides() throws IOException {
        answerWith("io.netty.buffer.Unpooled.EMPTY_BUFFER");

        assertThat(errors().toString()).contains("package io.netty.buffer does not exist");
    }

    @Test
    void aDamagedLibraryIsNamed() throws IOException {
        answerWith("1");
        write("lib/broken.jar", "not a jar".getBytes(UTF_8));

        assertThat(errors().toString()).contains("broken.jar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void sourcesWithAByteOrderMarkCompile(String encoding) throws Exception {
        write(
                "src/main/java/Answer.java",
                ("\uFEFF" + answering("\"é你\" + A.Say.getDefaultInstance().getText()")).getBytes(encoding));
        write(
                "src/main/proto/a.proto",
                "\uFEFFmessage Say {\r\n optional string text = 1 [default = \"好\"]; }".getBytes(encoding));

        assertThat(answer()).isEqualTo("é你好");
    }

    @Test
    void aSourceInALegacyEncodingIsRefusedAtTheLineThatShowsIt() throws IOException {
        write("src/main/java/Answer.java", answering("\"é\"").getBytes(StandardCharsets.ISO_8859_1));

        assertThat(errors().toString()).contains("Answer.java:3: this line is not UTF-8");
    }

    @Test
    void anErrorInAProtoFileHasItsFileAndLine() throws IOException {
        answerWith("1");
        write("src/main/proto/a/b.proto", "syntax = \"proto3\";\n\nimport \"gone.proto\";".getBytes(UTF_8));

        assertThat(errors()).singleElement().asString().startsWith("src/main/proto/a/b.proto:3: Import \"gone.proto\"");
    }

    @Test
    void aHashCollectionIsWarnedOfWhereItBecomesState() throws IOException {
        write("src/main/java/A.java", """
                import java.util.*;
                import java.util.stream.*;
                class A {
                    Map<String, Integer> counts = new HashMap<>();
                    Set<Integer> pair = Set.of(1, 2);
                    void tally() { this.pair = Stream.of(1).collect(Collectors.toSet()); }
                    Set<Integer> one = Set.of(1);
                    Set<Integer> linked = new LinkedHashSet<>();
                    static final Map<Integer, Integer> CONSTANT = Map.of(1, 2, 3, 4);
                    int local() { Set<Integer> seen = new HashSet<>(); return seen.size(); }
                }
                """.getBytes(UTF_8));

        assertThat(game.build().warnings())
                .map(warning ->
                        warning.replaceFirst("src/main/java/A.java:(\\d+): (.*) keeps .*LinkedHashMap.*", "$1 $2"))
                .containsExactly("4 new HashMap()", "5 Set.of()", "6 Collectors.toSet()");
    }

    @Test
    void codeThatWouldNotRunTheSameTwiceIsWarnedOfAtEveryStart() throws IOException {
        write("src/main/java/A.java", """
                import static java.lang.Math.random;
                import java.util.*;
                class A {
                    static int score;
                    static final List<String> NAMES = new ArrayList<>();
                    double roll = random();
                    Runnable clock = System::currentTimeMillis;
                    Object both() { return List.of(new Random(), java.time.Instant.now()); }
                    static final List<String> FINE = List.of("Math.random()");
                    Random seeded = new Random(1);
                    @SuppressWarnings("lanyard") long meant() { return System.nanoTime(); }
                    enum Team { RED }
                    static class Walker implements dev.lanyard.api.Bot {
                        public void start(dev.lanyard.api.BotClient client) { Math.random(); }
                    }
                }
                """.getBytes(UTF_8));

        List<String> warnings = game.build().warnings();

        assertThat(warnings)
                .map(warning ->
                        warning.replaceFirst("src/main/java/A.java:(\\d+): .*?(@GameState|game\\.\\w+).*", "$1 $2"))
                .containsExactly(
                        "4 @GameState", "5 @GameState", "6 game.random", "7 game.now", "8 game.random", "8 game.now");
        assertThat(game.build().warnings()).isEqualTo(warnings);
    }
}
