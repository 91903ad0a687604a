package dev.lanyard.panel.past;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.api.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A history that a test lays out. Event n is at position 10 n, 100 n ms into the game; every fifth is a tick, and the others
 * are requests. After it, the score is n and a ball is at x = n.
 */
public final class ScriptedPast implements Past, Past.Opener {
    public static final long START = 1_000_000;

    public final List<Mark> marks = new ArrayList<>();
    public final List<Long> statesRead = new ArrayList<>();
    public final List<Path> opened = new ArrayList<>();
    public final List<String> searches = new ArrayList<>();
    public CompletableFuture<Void> search;
    public Consumer<List<ValueChange>> found;
    public int first;
    public int last = 1000;
    public long journal = 1;
    public String question;
    public ProblemException problem;
    public int closed;

    /** Nothing happens for a minute after this event. */
    public int pauseAfter = Integer.MAX_VALUE;

    public Moment event(long n) {
        return new Moment(10 * n, 100 * n, START + 100 * n + (n > pauseAfter ? 60_000 : 0));
    }

    public ValueChange change(int n, String path, int value) {
        return new ValueChange(event(n), path, "0", String.valueOf(value), "ann", "Shop.buy", "Buy {}");
    }

    public void mark(Mark.Kind kind, int n, String text) {
        marks.add(new Mark(kind, event(n), event(n - 1), text));
    }

    @Override
    public Past recording(Path file) {
        opened.add(file);
        if (problem != null) {
            throw problem;
        }
        return this;
    }

    @Override
    public Past journal(Path data) {
        return recording(data);
    }

    @Override
    public Span span() {
        return new Span(journal, event(first), event(last), List.copyOf(marks), question);
    }

    @Override
    public void agree() {
        question = null;
    }

    @Override
    public Moment moment(long position) {
        return event(Math.max(first, Math.min(last, position / 10)));
    }

    @Override
    public Moment atTimeOfDay(long epochMillis) {
        return moments().takeWhile(at -> at.epochMillis() <= epochMillis).reduce(event(first), (older, newer) -> newer);
    }

    @Override
    public Moment atGameTime(long gameMillis) {
        return moment(gameMillis / 10);
    }

    @Override
    public Moment step(long position, Step step, int count) {
        long n = position / 10;
        return moment(10 * (step == Step.EVENT ? n + count : 5 * ((count > 0 ? n : n + 4) / 5 + count)));
    }

    @Override
    public String state(long position) {
        assertThat(question).as("the question that is still open").isNull();
        if (problem != null) {
            throw problem;
        }
        statesRead.add(position / 10);
        return """
                {"now":%d,"state":{"my.Scores":{"best":%d}},
                 "players":[{"who":{"id":7,"name":"ann","character":"ann"},"connected":true,"state":{}}],
                 "rooms":[{"id":"Match-1","type":"my.Match","players":[7],"state":{"ball":{"x":%2$d,"y":0}}}]}""".formatted(position * 10, position / 10);
    }

    @Override
    public Map<String, String> views(long position, String player) {
        return position == 0 ? Map.of() : Map.of("Board", "{\"" + player + "\":" + position / 10 + "}");
    }

    @Override
    public List<Row> rows(long position, String text, int before, int after) {
        List<Row> all = moments()
                .map(at -> new Row(
                        at,
                        0,
                        new Exchange(
                                at.epochMillis(),
                                true,
                                "ann",
                                3,
                                "Buy",
                                2,
                                5,
                                "handled",
                                true,
                                "{\"n\":" + at.position() / 10 + "}"),
                        null))
                .filter(row -> row.message().json().contains(text))
                .toList();
        int upTo = (int)
                all.stream().filter(row -> row.at().position() <= position).count();
        return all.subList(Math.max(0, upTo - before), Math.min(all.size(), upTo + after));
    }

    @Override
    public CompletableFuture<Void> changes(String path, String condition, Consumer<List<ValueChange>> listener) {
        searches.add((path + " " + condition).strip());
        found = listener;
        search = new CompletableFuture<>();
        return search;
    }

    @Override
    public int debug(long position) {
        return 5000 + (int) position / 10;
    }

    @Override
    public Path saveAsTest(long position, Path game) {
        return game.resolve("Event" + position / 10 + "Test.java");
    }

    @Override
    public void close() {
        closed++;
    }

    private Stream<Moment> moments() {
        return IntStream.rangeClosed(first, last).mapToObj(this::event);
    }
}
