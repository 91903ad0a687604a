package dev.lanyard.engine.journal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A journal's mapped file: a few marks, and the newest bytes of its stream. A store into it outlives a kill, which is
 * how the main loop writes ahead without a system call.
 */
public final class Ring {
    public static final int FORMAT = 1;

    static final String NAME = "ring";
    static final int HEADER_BYTES = 64;

    private static final int MAGIC = 0x4C594A4E;

    private static final int AT_MAGIC = 0;
    private static final int AT_FORMAT = 4;
    private static final int AT_RUNNING = 8;
    private static final int AT_ABORTED = 16;
    private static final int AT_FORCED = 24;
    private static final int AT_STATE = 32;
    private static final int AT_RECOVERIES = 36;
    private static final int AT_SUSPENDED = 40;
    private static final int AT_TIME = 48;

    private static final int HANDLER_BITS = 16;

    /** What the next start is to do with the journal. */
    public enum State {
        /** Its world goes on. */
        RUNNING(1),
        /** Its world was told to stop, so only its saves are wanted. */
        STOPPING(2),
        /** Its world has stopped, and is saved. */
        ENDED(3),
        /** Its world went on when it could not be written. */
        BEHIND(4),
        /** It could not be recovered, and is kept to be looked into. */
        SET_ASIDE(5),
        /** It waited in vain for a fix. Its saves are wanted, and it is to be set aside. */
        GIVEN_UP(6);

        private final int code;

        State(int code) {
            this.code = code;
        }
    }

    private final ByteBuffer file;

    /** Throws {@link IllegalArgumentException} if it is not a ring that this Lanyard can read. */
    Ring(ByteBuffer file) {
        this.file = file;
        if (file.capacity() < HEADER_BYTES + Blocks.MIN_RING_BYTES || file.getInt(AT_MAGIC) != MAGIC) {
            throw new IllegalArgumentException("its file " + NAME + " is not a journal's");
        } else if (file.getInt(AT_FORMAT) != FORMAT) {
            throw new IllegalArgumentException(
                    "it has format " + file.getInt(AT_FORMAT) + ", and this Lanyard reads " + FORMAT);
        }
    }

    /** A new file's contents. It counts as behind until it has a checkpoint. */
    static ByteBuffer blank(int streamBytes) {
        return ByteBuffer.allocate(HEADER_BYTES + streamBytes)
                .putInt(AT_MAGIC, MAGIC)
                .putInt(AT_FORMAT, FORMAT)
                .putInt(AT_STATE, State.BEHIND.code);
    }

    /** A view of its own. Position {@code p} of the stream is at {@code p % capacity}. */
    ByteBuffer stream() {
        return file.slice(HEADER_BYTES, file.capacity() - HEADER_BYTES);
    }

    public State state() {
        return Arrays.stream(State.values())
                .filter(state -> state.code == file.getInt(AT_STATE))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("its state is unknown"));
    }

    void setState(State state) {
        file.putInt(AT_STATE, state.code);
    }

    /** Sets the state without mapping the file, which Windows could then not delete for as long as this process lives. */
    static void writeState(JournalDisk disk, String name, State state) throws IOException {
        disk.write(name, AT_STATE, ByteBuffer.allocate(Integer.BYTES).putInt(0, state.code));
        disk.force(name);
    }

    /** Marks that one of the game's methods runs, for an event that is in the stream before this position. */
    void markRunning(long position, int handler) {
        file.putLong(AT_RUNNING, position << HANDLER_BITS | Math.min(handler, (1 << HANDLER_BITS) - 1));
    }

    void markIdle() {
        file.putLong(AT_RUNNING, 0);
    }

    /** 0 if no method runs. */
    long runningAt() {
        return file.getLong(AT_RUNNING) >>> HANDLER_BITS;
    }

    int runningHandler() {
        return (int) (file.getLong(AT_RUNNING) & ((1 << HANDLER_BITS) - 1));
    }

    /** Any thread: gives up the method that runs now, and no later one. */
    public void abortRunning() {
        file.putLong(AT_ABORTED, file.getLong(AT_RUNNING));
    }

    /** Any thread: the method that runs now is being ended for new code, and is not to blame. */
    public void pardonRunning() {
        file.putLong(AT_ABORTED, ~file.getLong(AT_RUNNING));
    }

    boolean isAborted() {
        return runningAt() != 0 && file.getLong(AT_ABORTED) == file.getLong(AT_RUNNING);
    }

    boolean isPardoned() {
        return runningAt() != 0 && file.getLong(AT_ABORTED) == ~file.getLong(AT_RUNNING);
    }

    /** Up to here the stream is known to be on disk, so one that ends sooner is damaged and not just torn. */
    long forced() {
        return file.getLong(AT_FORCED);
    }

    void setForced(long position) {
        file.putLong(AT_FORCED, position);
    }

    /** The game time when the main loop last looked, which in a quiet game is well after its last event. */
    public long time() {
        return file.getLong(AT_TIME);
    }

    void setTime(long millis) {
        file.putLong(AT_TIME, millis);
    }

    /** How many recoveries in a row have begun and not ended. */
    public int recoveries() {
        return file.getInt(AT_RECOVERIES);
    }

    public void setRecoveries(int count) {
        file.putInt(AT_RECOVERIES, count);
    }

    /** The process is about to end as it was asked to, and to leave its world to the next. */
    public void markSuspended() {
        file.putInt(AT_SUSPENDED, 1);
    }

    boolean isSuspended() {
        return file.getInt(AT_SUSPENDED) != 0;
    }

    /** Forgets the marks and the bytes, which could be taken for what is written next. */
    void clear() {
        markIdle();
        file.putInt(AT_SUSPENDED, 0);
        file.putLong(AT_ABORTED, 0);
        stream().put(new byte[file.capacity() - HEADER_BYTES]);
    }
}
