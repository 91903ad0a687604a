package dev.lanyard.gateway.relay;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteQueueTest {
    @Test
    void bytesComeOutAsTheyWentInWhileTheRingWrapsGrowsAndShrinks() {
        Random random = new Random(1);
        ByteQueue queue = new ByteQueue(20_000);
        Deque<byte[]> expected = new ArrayDeque<>();
        for (int step = 0; step < 2000; step++) {
            byte[] body = new byte[random.nextInt(5) * random.nextInt(500)];
            random.nextBytes(body);
            expected.add(body);
            queue.add(Unpooled.wrappedBuffer(new byte[3], body), 3, body.length);
            while (expected.size() > 1 + step / 30) {
                queue.remove(expected.remove().length);
            }
            if (step % 200 > 190) {
                while (expected.size() > 1) {
                    queue.remove(expected.remove().length);
                }
                queue.trim();
            }
            int offset = 0;
            for (byte[] held : expected) {
                assertThat(ByteBufUtil.getBytes(queue.get(offset, held.length))).isEqualTo(held);
                offset += held.length;
            }
            assertThat(queue.size()).isEqualTo(offset);
        }
    }
}
