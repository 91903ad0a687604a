package dev.lanyard.engine.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.api.Message;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@SuppressWarnings("SameNameButDifferent") // They are versions of one message.
class MessageHashTest {
    interface Original {
        @Message(2)
        record Say(String text, List<Mark> marks) {}

        record Mark(int x) {}
    }

    interface Reordered {
        @Message(2)
        record Say(ArrayList<Mark> marks, String text) {}

        record Mark(int x) {}
    }

    interface ChangedInside {
        @Message(2)
        record Say(String text, List<Mark> marks) {}

        record Mark(float x) {}
    }

    interface Renumbered {
        @Message(3)
        record Say(String text, List<Original.Mark> marks) {}
    }

    private static String hash(Class<?> message) {
        return MessageHash.ofRecords(List.of(message));
    }

    @Test
    void onlyWhatShowsOnTheWireChangesTheHash() {
        assertThat(hash(Original.Say.class))
                .isEqualTo(hash(Reordered.Say.class))
                .isNotIn(hash(ChangedInside.Say.class), hash(Renumbered.Say.class));
    }
}
