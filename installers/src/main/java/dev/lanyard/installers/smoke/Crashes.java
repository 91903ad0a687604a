package dev.lanyard.installers.smoke;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Random;
import java.util.function.Consumer;

/** Recovery, shedding and setting aside, while another process has the journal's files open. */
final class Crashes {
    private static final int JOURNAL_MB = 2;

    private static final String SOURCE = """
            package mygame;
            import dev.lanyard.api.*;
            public final class MyGame implements Controller {
                @GameState static final class Counter { int count; }
                @Message(10) record Count(String padding, boolean dice) {}
                @Message(10) record Counted(int count, double dice) {}
                @Handle void count(Count count, Player player, Counter counter) {
                    player.send(new Counted(++counter.count, count.dice() ? Math.random() : 0));
                }
            }
            """;

    private final User user;
    private final Run server;
    private final JsonPlayer ann;
    private final Path journal;
    private final FileHolder holder;
    private final Random random = new Random(1);
    private int count;

    private Crashes(User user, Run server, JsonPlayer ann, Path journal, FileHolder holder) {
        this.user = user;
        this.server = server;
        this.ann = ann;
        this.journal = journal;
        this.holder = holder;
    }

    /** Returns the server, which still runs. {@code passed} hears of each step. */
    static Run test(User user, Consumer<String> passed) throws IOException, InterruptedException {
        Path game = user.folder().resolve("counter");
        Path data = user.folder().resolve("counter data");
        user.lanyard("new", game.toString());
        Files.writeString(game.resolve("src/main/java/mygame/MyGame.java"), SOURCE);
        Run server = user.serve(
                game.toString(),
                "--data",
                data.toString(),
                "--set",
                "recorder.mb=" + JOURNAL_MB,
                "--set",
                "limits.messagesPerSecond=0",
                "--set",
                "limits.idleSeconds=600");
        try (JsonPlayer ann = new JsonPlayer(server.awaitPort(server.output()), "ann");
                FileHolder holder = new FileHolder(data.resolve("journal"))) {
            new Crashes(user, server, ann, data.resolve("journal"), holder).run(passed);
        }
        return server;
    }

    private void run(Consumer<String> passed) throws IOException, InterruptedException {
        overfill();
        kill(game());
        count();
        passed.accept("a killed game goes on while its journal is being read");

        overfill();
        holder.close();
        server.await("shed its journal", () -> bytesIn(journal) <= JOURNAL_MB << 20);
        kill(game());
        count();
        passed.accept("the journal sheds its history once the reader has let go");

        // Found first, so that no checkpoint comes between the dice and the kill.
        ProcessHandle game = game();
        ann.send("{'pid':10,'dice':true}");
        ann.expect("'count':" + ++count + ",");
        kill(game);
        ann.expect("'retCode':9106");
        count = 0;
        overfill();
        kill(game());
        count();
        String log = Run.text(server.output());
        if (!log.contains("kept in journal/1")
                || bytesIn(journal.resolve("1")) == 0
                || log.contains("cannot be written")) {
            throw new AssertionError("The first journal was not set aside, or one failed. The server printed:\n" + log);
        }
        passed.accept("a journal that does not replay is set aside while it is being read, and the next one recovers");
    }

    /** Plays for twice as many bytes as the journal may take, which do not pack. */
    private void overfill() throws IOException {
        byte[] padding = new byte[8 << 10];
        for (long sent = 0; sent < (2 * JOURNAL_MB) << 20; sent += padding.length) {
            random.nextBytes(padding);
            count(Base64.getEncoder().encodeToString(padding));
            if (count % 16 == 0) {
                holder.read();
            }
        }
    }

    private void count() throws IOException {
        count("");
    }

    private void count(String padding) throws IOException {
        ann.send("{'pid':10,'padding':'" + padding + "'}");
        ann.expect("'count':" + ++count + ",");
    }

    private ProcessHandle game() throws IOException, InterruptedException {
        String status = user.lanyard("status", "--json", "--port", Integer.toString(server.awaitPort(server.output())));
        return ProcessHandle.of(Long.parseLong(Smoke.pid("game", status))).orElseThrow();
    }

    private void kill(ProcessHandle game) throws IOException {
        holder.read();
        game.destroyForcibly();
        game.onExit().join();
    }

    private static long bytesIn(Path folder) {
        return FileHolder.filesIn(folder.toFile()).stream()
                .mapToLong(File::length)
                .sum();
    }
}
