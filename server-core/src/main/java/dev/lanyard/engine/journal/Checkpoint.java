package dev.lanyard.engine.journal;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.HeapGuard;
import dev.lanyard.engine.world.PlayerInfo;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint's file: the game process's own records, which no recording has, then the world's entry, and a CRC-32C.
 *
 * @param processState opaque here
 * @param entry as {@link EntryReader} reads it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Checkpoint(byte[] processState, ByteBuffer entry) {
    /** Throws {@link TooLargeException} if there is no room for it. */
    static ByteBuffer encode(byte[] processState, Entry.Checkpoint entry) {
        int size = Math.toIntExact(Documents.sizeOf(entry));
        HeapGuard.require(size);
        ByteBuf bytes = Unpooled.wrappedBuffer(new byte[processState.length + size + 1 + 3 * Integer.BYTES])
                .clear();
        bytes.writeInt(processState.length)
                .writeBytes(processState)
                .writeByte(EntryWriter.CHECKPOINT)
                .writeInt(size);
        Documents.write(entry, new ByteBufOutputStream(bytes));
        return bytes.writeInt(checksum(bytes.array())).nioBuffer();
    }

    /** Null if the file is torn or damaged. */
    static @Nullable Checkpoint decode(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        if (file.length <= 3 * Integer.BYTES || bytes.getInt(file.length - Integer.BYTES) != checksum(file)) {
            return null;
        }
        byte[] processState = new byte[bytes.getInt()];
        return new Checkpoint(
                processState,
                bytes.get(processState).limit(file.length - Integer.BYTES).slice());
    }

    private static int checksum(byte[] file) {
        CRC32C crc = new CRC32C();
        crc.update(file, 0, file.length - Integer.BYTES);
        return (int) crc.getValue();
    }

    public Entry.Checkpoint world() {
        return (Entry.Checkpoint) requireNonNull(new EntryReader(entry).next());
    }

    private record Players(Present snapshot) {}

    private record Present(List<Player> players) {}

    private record Player(PlayerInfo who) {}

    /** Who is in the world, without making anything of its state. */
    public List<PlayerInfo> players() {
        int json = entry.arrayOffset() + 1 + Integer.BYTES;
        return Documents.fromBytes(
                        Arrays.copyOfRange(entry.array(), json, entry.arrayOffset() + entry.limit()), Players.class)
                .snapshot()
                .players()
                .stream()
                .map(Player::who)
                .toList();
    }
}
