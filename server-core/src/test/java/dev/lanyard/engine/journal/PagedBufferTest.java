package dev.lanyard.engine.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PagedBufferTest {
    @Test
    void whatIsWrittenAcrossPagesComesBackInOnePieceAlsoWhenTheyAreUsedAgain() {
        Random random = new Random(3);
        PagedBuffer pages = new PagedBuffer();
        for (int longest : List.of(1 << 20, 100)) {
            pages.clear();
            ByteBuf expected = Unpooled.buffer();
            while (expected.writerIndex() < 3 << 20) {
                byte[] bytes = new byte[1 + random.nextInt(longest)];
                random.nextBytes(bytes);
                pages.header().writeLong(bytes[0]);
                pages.write(bytes, 1, bytes.length - 1);
                expected.writeLong(bytes[0]).writeInt(bytes.length - 1).writeBytes(bytes, 1, bytes.length - 1);
            }
            assertThat(Arrays.mismatch(pages.copy(), ByteBufUtil.getBytes(expected)))
                    .isEqualTo(-1);
        }
    }

    @Test
    void aBurstsMemoryIsKeptWhileItIsUsedAndGoesBackAfterAQuietSpell() {
        PagedBuffer pages = new PagedBuffer();
        pages.write(new byte[8 << 20], 0, 8 << 20);
        pages.clear();
        assertThat(pages.capacity()).isGreaterThan(8 << 20);

        pages.write(new byte[100], 0, 100);
        pages.clear();
        assertThat(pages.capacity()).isLessThan(1 << 20);
    }
}
