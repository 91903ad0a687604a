package dev.lanyard.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.fixtures.gym.Gym;
import dev.lanyard.harness.Dialect;
import dev.lanyard.soak.CallCounts.Count;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** What one bot does. Its sleeps are its pace: no check depends on them. */
final class Athlete implements AutoCloseable {
    static final int WRITE_BUFFER_KB = 768;

    private static final int TURN_MILLIS = 1000;
    private static final int SLOW_READER_MILLIS = 1500;
    private static final int JAM_MILLIS = 500;

    /** More than the sockets' buffers hold, and less than the server keeps for one client. */
    private static final int BACKLOG_KB = 512;

    private final int number;
    private final boolean resumes;
    private final CallCounts counts;
    private final Caller caller;
    private final Random random;
    private int lives;

    Athlete(int number, int port, CallCounts counts) {
        this.number = number;
        this.counts = counts;
        resumes = number % 4 != 0;
        random = new Random(new SplittableRandom(number).nextLong());
        caller = new Caller(port, "bot" + number, resumes, counts);
    }

    void logIn() {
        Dialect dialect = Dialect.JSON.withReceiveBuffer(32 << 10);
        caller.logIn(random.nextBoolean() ? dialect : dialect.overWebSocket());
    }

    /** Plays until told to stop, and is then logged in with no call open. */
    void play(BooleanSupplier goOn) throws InterruptedException {
        Thread.sleep(random.nextInt(TURN_MILLIS));
        while (goOn.getAsBoolean()) {
            caller.lift(random.nextInt(4) == 0);
            caller.heartbeat();
            if (random.nextInt(25) == 0) {
                leaveAndReturn();
            }
            Thread.sleep(TURN_MILLIS);
        }
        caller.settle();
    }

    private void leaveAndReturn() {
        switch (random.nextInt(4)) {
            case 0 -> caller.logOut();
            case 1 -> {
                caller.logOut();
                becomeNewcomer();
            }
            case 2 -> drop();
            default -> {
                // One that resumes does so while the server still takes its old socket for open.
                if (!resumes) {
                    drop();
                }
            }
        }
        logIn();
    }

    private void drop() {
        caller.drop();
        if (!resumes) {
            // The server may not have seen the drop yet, and would call the old name taken.
            becomeNewcomer();
        }
    }

    private void becomeNewcomer() {
        caller.become("bot" + number + "-" + ++lives);
    }

    /** Asks for a lot and reads it late: either a backlog that the server has to keep, or too much. */
    void readSlowly(boolean tooMuch) throws InterruptedException {
        int kilobytes = tooMuch ? 3 * WRITE_BUFFER_KB : BACKLOG_KB;
        caller.takeShoweredKilobytes(); // The end of one that was cut off may have reached the next connection.
        caller.call(Gym.SHOWER, Map.of("kilobytes", kilobytes));
        Thread.sleep(SLOW_READER_MILLIS);
        boolean connected = caller.settleUnlessCut();
        int got = caller.takeShoweredKilobytes();
        if (!connected) {
            assertThat(tooMuch)
                    .as("bot %d was cut off within its limit", number)
                    .isTrue();
            counts.add(Count.CUTS, 1);
            drop();
            logIn();
        } else {
            assertThat(got).as("the backlog of bot %d", number).isEqualTo(kilobytes);
            counts.add(Count.BACKLOGS, 1);
        }
    }

    /** Sends this request at a fixed pace, whatever becomes of it. */
    void offer(Map<String, Object> toil, int times, Duration interval) throws InterruptedException {
        long start = System.nanoTime() + random.nextLong(interval.toNanos());
        for (int sent = 0; sent < times; sent++) {
            TimeUnit.NANOSECONDS.sleep(start + sent * interval.toNanos() - System.nanoTime());
            caller.call(Gym.TOIL, toil);
            if (sent % 5 == 4) {
                caller.heartbeat();
            }
        }
        caller.heartbeat();
    }

    void settle() {
        caller.settle();
    }

    /** Has one request answered, and returns the edition of the code that did. */
    int lift() {
        caller.lift(false);
        caller.settle();
        caller.heartbeat(); // The reply follows the call's answer.
        return caller.edition();
    }

    /** Has the game take a request that it is still busy with when it is killed, and has to run again. */
    void jamTheGame() {
        lift();
        caller.call(Gym.TOIL, Map.of("millis", JAM_MILLIS));
        caller.heartbeat();
    }

    int number() {
        return number;
    }

    @Override
    public void close() {
        caller.close();
    }
}
