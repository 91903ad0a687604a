package dev.lanyard.tools.replay;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.api.Row;
import dev.lanyard.link.control.ControlCodec;
import dev.lanyard.link.control.Daemons;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A history that is looked at in a process of its own, so that its code can neither stall nor end this one. If that
 * process ends, the calls under way fail and the next starts another.
 */
public final class PastProcess implements Past {
    private final PastSource source;
    private final AtomicLong lastId = new AtomicLong();
    private @Nullable Child child;
    private volatile boolean agreed;
    private boolean closed;

    private PastProcess(PastSource source) {
        this.source = source;
    }

    /** {@code game} is as {@link Launch#of} takes it: the code for whatever has no stored build. */
    public static Past.Opener opener(String game) {
        return new Opener() {
            @Override
            public Past recording(Path file) {
                return open(new PastSource(true, file, game));
            }

            @Override
            public Past journal(Path data) {
                return open(new PastSource(false, data, game));
            }
        };
    }

    private static Past open(PastSource source) {
        PastProcess past = new PastProcess(source);
        try {
            past.moment(Long.MAX_VALUE);
            return past;
        } catch (ProblemException e) {
            past.close();
            throw e;
        }
    }

    private record Waiting(CompletableFuture<JsonNode> result, Consumer<JsonNode> batches) {}

    private final class Child {
        final Process process = ReplayJvm.start(List.of(), PastMain.class, source.arguments());
        final Map<Long, Waiting> waiting = new ConcurrentHashMap<>();
        volatile boolean ended;

        CompletableFuture<JsonNode> call(long id, String method, Consumer<JsonNode> batches, Object... arguments) {
            CompletableFuture<JsonNode> result = new CompletableFuture<>();
            waiting.put(id, new Waiting(result, batches));
            send(id, method, arguments);
            if (ended) {
                failAll();
            }
            return result;
        }

        synchronized void send(long id, String method, Object... arguments) {
            List<JsonNode> values = Stream.of(arguments)
                    .<JsonNode>map(PastMessages.JSON::valueToTree)
                    .toList();
            try {
                ControlCodec.write(
                        process.getOutputStream(), PastMessages.Call.class, new PastMessages.Call(id, method, values));
            } catch (IOException gone) {
                // Its output ends too, which fails the call.
            }
        }

        void listen() {
            ControlCodec in = new ControlCodec(process.getInputStream(), OutputStream.nullOutputStream());
            try {
                for (PastMessages.Result result; (result = in.read(PastMessages.Result.class)) != null; ) {
                    take(result);
                }
            } catch (IOException gone) {
                // As at the end of its output.
            } finally {
                ended = true;
                ReplayJvm.stop(process);
                failAll();
            }
        }

        private void take(PastMessages.Result result) {
            Waiting call = result.more() ? waiting.get(result.id()) : waiting.remove(result.id());
            JsonNode value = Objects.requireNonNullElse(result.value(), PastMessages.JSON.nullNode());
            if (call != null && result.problem() != null) {
                call.result().completeExceptionally(new ProblemException(result.problem()));
            } else if (call != null && result.more()) {
                call.batches().accept(value);
            } else if (call != null) {
                call.result().complete(value);
            }
        }

        private void failAll() {
            waiting.values()
                    .forEach(call -> call.result()
                            .completeExceptionally(new ProblemException(
                                    "The replay has ended: it was closed, ran out of memory, or was ended by the game's code.",
                                    "Try again, or try another moment.")));
        }
    }

    private synchronized Child child() {
        if (closed) {
            throw new ProblemException("This history has been closed.", "Open it again.");
        }
        if (child == null || child.ended) {
            child = new Child();
            Daemons.start("past-results", child::listen);
            if (agreed) {
                await(child.call(lastId.incrementAndGet(), "agree", none -> {}));
            }
        }
        return child;
    }

    private JsonNode ask(String method, Object... arguments) {
        return await(child().call(lastId.incrementAndGet(), method, none -> {}, arguments));
    }

    private static JsonNode await(CompletableFuture<JsonNode> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof ProblemException problem ? new ProblemException(problem.problem()) : e;
        }
    }

    private Moment askMoment(String method, Object... arguments) {
        return PastMessages.JSON.convertValue(ask(method, arguments), Moment.class);
    }

    @Override
    public Span span() {
        return PastMessages.JSON.convertValue(ask("span"), Span.class);
    }

    @Override
    public void agree() {
        ask("agree");
        agreed = true;
    }

    @Override
    public Moment moment(long position) {
        return askMoment("moment", position);
    }

    @Override
    public Moment atTimeOfDay(long epochMillis) {
        return askMoment("atTimeOfDay", epochMillis);
    }

    @Override
    public Moment atGameTime(long gameMillis) {
        return askMoment("atGameTime", gameMillis);
    }

    @Override
    public Moment step(long position, Step step, int count) {
        return askMoment("step", position, step, count);
    }

    @Override
    public String state(long position) {
        return ask("state", position).asText();
    }

    @Override
    public Map<String, String> views(long position, String player) {
        return PastMessages.JSON.convertValue(ask("views", position, player), new TypeReference<>() {});
    }

    @Override
    public List<Row> rows(long position, String search, int before, int after) {
        return PastMessages.JSON.convertValue(ask("rows", position, search, before, after), new TypeReference<>() {});
    }

    @Override
    public CompletableFuture<Void> changes(String path, String condition, Consumer<List<ValueChange>> found) {
        Child asked;
        try {
            asked = child();
        } catch (ProblemException e) {
            return CompletableFuture.failedFuture(e);
        }
        long id = lastId.incrementAndGet();
        CompletableFuture<Void> done = new CompletableFuture<>();
        Consumer<JsonNode> batches =
                batch -> found.accept(List.of(PastMessages.JSON.convertValue(batch, ValueChange[].class)));
        var unused = asked.call(id, PastMessages.CHANGES, batches, path, condition)
                .whenComplete((none, failure) -> {
                    if (failure != null) {
                        done.completeExceptionally(failure);
                    }
                    done.complete(null);
                });
        var unusedToo = done.whenComplete((none, failure) -> {
            if (done.isCancelled() && asked.waiting.remove(id) != null) {
                asked.send(id, PastMessages.CANCEL);
            }
        });
        return done;
    }

    @Override
    public int debug(long position) {
        return ask("debug", position).asInt();
    }

    @Override
    public Path saveAsTest(long position, Path game) {
        return PastMessages.JSON.convertValue(ask("saveAsTest", position, game.toAbsolutePath()), Path.class);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (child != null) {
            ReplayJvm.stop(child.process);
        }
    }
}
