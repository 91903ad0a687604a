package dev.lanyard.link.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.ServeProcess;
import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProcessClockTest {
    private final AtomicLong nanos = new AtomicLong();
    private final AtomicInteger readings = new AtomicInteger();
    private final ProcessClock clock = new ProcessClock(() -> {
        readings.incrementAndGet();
        return nanos.get();
    });
    private final EmbeddedChannel loop = new EmbeddedChannel();

    @BeforeEach
    void freeze() {
        loop.freezeTime();
    }

    private void suspend(long millis) {
        nanos.addAndGet(TimeUnit.MILLISECONDS.toNanos(millis));
        loop.advanceTimeBy(millis, TimeUnit.MILLISECONDS);
        loop.runPendingTasks();
    }

    private void run(long millis) {
        for (long passed = 0; passed < millis; passed += 100) {
            clock.tick();
            suspend(100);
        }
        clock.tick();
    }

    @Test
    void aSuspensionCountsAsHalfASecondWhicheverThreadWakesFirst() throws Exception {
        CompletableFuture<Duration> told = new CompletableFuture<>();
        clock.onResume(told::complete);
        run(3000);
        suspend(45_000);

        assertThat(Duration.ofNanos(clock.nanos())).hasMillis(3500);
        clock.tick();
        assertThat(Duration.ofNanos(clock.nanos())).hasMillis(3500);
        assertThat(told.get()).hasMillis(44_500);
    }

    @Test
    void aDeadlineKeepsItsTimeThroughASuspensionAndCanStillBeCancelled() {
        List<String> ran = new ArrayList<>();
        Deadline kept = clock.after(Duration.ofSeconds(10), loop.eventLoop(), () -> ran.add("kept"));
        Deadline cancelled = clock.after(Duration.ofSeconds(10), loop.eventLoop(), () -> ran.add("cancelled"));
        run(2000);
        suspend(45_000);
        cancelled.cancel();

        assertThat(kept.remaining()).hasMillis(7500);
        run(7400);
        assertThat(ran).isEmpty();
        run(100);
        assertThat(ran).containsExactly("kept");
    }

    @Test
    void aFutureTimesOutByThisClockAndNotByTheSystems() {
        CompletableFuture<String> answer = clock.orTimeout(new CompletableFuture<>(), Duration.ofMillis(10));
        int before = readings.get();
        ServeProcess.patiently().until(() -> readings.get() > before + 1);
        assertThat(answer).isNotDone();

        run(100);
        ServeProcess.patiently().until(answer::isDone);
        assertThat(answer.handle((text, failure) -> failure).join()).isInstanceOf(TimeoutException.class);
    }
}
