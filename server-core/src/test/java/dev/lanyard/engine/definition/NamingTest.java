package dev.lanyard.engine.definition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.codec.FrameworkMessages;
import dev.lanyard.fixtures.parlour.Cards;
import dev.lanyard.fixtures.parlour.Parlour;
import dev.lanyard.fixtures.parlour.binary.BinaryParlour;
import dev.lanyard.fixtures.parlour.binary.Messages.Board;
import dev.lanyard.fixtures.parlour.text.JsonParlour;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How messages and places in the code are named to the person who debugs. */
class NamingTest {
    private static GameDefinition rulesOf(Class<?> game) {
        return new GameDefinition(Stream.concat(Stream.of(game.getNestMembers()), Stream.of(Parlour.class, Cards.class))
                .toList());
    }

    @ParameterizedTest
    @ValueSource(classes = {JsonParlour.class, BinaryParlour.class})
    void anUpdateIsNamedAfterItsViewUnlessItIsDamaged(Class<?> game) {
        GameDefinition definition = rulesOf(game);
        List<byte[]> updates = definition.viewIds().stream()
                .map(id -> definition.codec().views().gone(id).body())
                .toList();
        assertThat(updates)
                .extracting(update -> definition.names().ofSent(FrameworkMessages.ViewUpdate.class, update))
                .containsExactly("ViewUpdate Board", "ViewUpdate Hand");
        assertThat(definition.names().ofSent(FrameworkMessages.ViewUpdate.class, new byte[] {8}))
                .isEqualTo("ViewUpdate");
    }

    @Test
    void aPlaceIsTheFirstFrameThatTheGamesAuthorWrote() {
        OwnCode code = new OwnCode(List.of(BinaryParlour.class, Cards.class, Board.Builder.class));
        Throwable failure = thrownThrough(Objects.class, Board.Builder.class, Cards.class, BinaryParlour.class);
        assertThat(code.placeOf(failure)).isEqualTo("Cards.java:42");
        assertThat(code.placeOf(thrownThrough(GameDefinition.class))).isEmpty();
        assertThat(code.placeOf(thrownThrough(GameDefinition.class).initCause(failure)))
                .isEqualTo("Cards.java:42");
    }

    private static Throwable thrownThrough(Class<?>... frames) {
        Throwable failure = new IllegalStateException();
        failure.setStackTrace(Stream.of(frames)
                .map(type -> new StackTraceElement(type.getName(), "run", type.getSimpleName() + ".java", 42))
                .toArray(StackTraceElement[]::new));
        return failure;
    }
}
