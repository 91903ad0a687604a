package dev.lanyard.gateway.limits;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * Keeps the buffers of all sockets, whatever they speak, within {@code limits.buffersMb}. A buffer counts with its whole
 * capacity, however little is in it.
 */
public final class MemoryBudget {
    private final long limit;
    private final Set<Account> accounts = new LinkedHashSet<>();
    private long used;

    /** Whoever is on a socket. */
    public interface Owner {
        /** Closes the socket, and frees its buffers. */
        void evict();

        default boolean isPlayer() {
            return false;
        }

        /** Sends what the socket would take right now. */
        default void flush() {}
    }

    /** What one socket holds. It holds nothing once it is closed. */
    public final class Account {
        public Owner owner;
        private long bytes;
        private boolean closed;

        private Account(Owner owner) {
            this.owner = owner;
        }

        /** The caller has to {@link #enforce} the limit afterwards. */
        public void add(long change) {
            if (!closed) {
                bytes += change;
                used += change;
            }
        }

        /** Takes the present size of one buffer, and enforces the limit when that has grown. */
        public LongConsumer newGauge() {
            long[] last = {0};
            return size -> {
                long growth = size - last[0];
                last[0] = size;
                add(growth);
                if (growth > 0) {
                    enforce();
                }
            };
        }

        private void close() {
            add(-bytes);
            closed = true;
            accounts.remove(this);
        }
    }

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    /** What the allocator has set aside for a buffer, which can be more than its capacity. */
    public static int sizeOf(ByteBuf buffer) {
        return buffer.writerIndex() + buffer.maxFastWritableBytes();
    }

    public Account open(Channel channel, Owner owner) {
        Account account = new Account(owner);
        accounts.add(account);
        channel.closeFuture().addListener(closed -> account.close());
        return account;
    }

    public long used() {
        return used;
    }

    public boolean isExceeded() {
        return used > limit;
    }

    /** Evicts the largest users. A player goes only if the players by themselves are over the limit. */
    public void enforce() {
        if (isExceeded()) {
            List.copyOf(accounts).forEach(account -> account.owner.flush());
        }
        while (isExceeded()) {
            long ofPlayers = accounts.stream()
                    .filter(account -> account.owner.isPlayer())
                    .mapToLong(account -> account.bytes)
                    .sum();
            Account largest = accounts.stream()
                    .filter(account -> account.owner.isPlayer() == (ofPlayers > limit))
                    .max(Comparator.comparingLong(account -> account.bytes))
                    .orElseThrow();
            largest.close();
            largest.owner.evict();
        }
    }
}
