package dev.lanyard.soak;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** The bots, each on a thread of its own. */
final class Crowd implements AutoCloseable {
    static final int SIZE = 500;

    private final ExecutorService threads = Executors.newFixedThreadPool(SIZE);
    private final List<Athlete> athletes;

    interface Exercise {
        void doneBy(Athlete athlete) throws InterruptedException;
    }

    Crowd(int port, CallCounts counts) {
        athletes = IntStream.range(0, SIZE)
                .mapToObj(number -> new Athlete(number, port, counts))
                .toList();
    }

    /** Has every bot start on this. The result fails with a bot's failure, once all have finished. */
    CompletableFuture<Void> start(Exercise exercise) {
        return CompletableFuture.allOf(athletes.stream()
                .map(athlete -> CompletableFuture.runAsync(
                        () -> {
                            try {
                                exercise.doneBy(athlete);
                            } catch (InterruptedException e) {
                                throw new CompletionException(e);
                            }
                        },
                        threads))
                .toArray(CompletableFuture<?>[]::new));
    }

    void all(Exercise exercise) {
        start(exercise).join();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        athletes.forEach(Athlete::close);
    }
}
