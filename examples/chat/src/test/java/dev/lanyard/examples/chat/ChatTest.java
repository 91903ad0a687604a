package dev.lanyard.examples.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChatTest {
    private final TestGame game = TestGame.containing(ChatRoom.class);
    private final TestPlayer ann = game.join("ann");
    private final TestPlayer bob = game.join("bob");

    private static Say say(String text) {
        return Say.newBuilder().setText(text).build();
    }

    private List<String> online() {
        bob.send(Who.getDefaultInstance());
        return bob.last(Online.class).getMembersList().stream()
                .map(member -> member.getName() + " as " + member.getCharacter() + ": " + member.getLines())
                .toList();
    }

    @Test
    void aLineReachesEveryoneWithItsSpeaker() {
        ann.send(say("hello"));
        Said said = Said.newBuilder()
                .setText("hello")
                .setFrom("ann")
                .setCharacter("ann")
                .build();
        assertThat(ann.received()).containsExactly(said);
        assertThat(bob.received()).containsExactly(said);
    }

    @Test
    void aWhisperReachesOnlyTheTwo() {
        TestPlayer cat = game.join("cat");
        ann.send(Whisper.newBuilder().setTo("BOB").setText("psst").build());
        assertThat(bob.last(Whispered.class).getFrom()).isEqualTo("ann");
        assertThat(ann.last(Whispered.class).getTo()).isEqualTo("bob");
        assertThat(cat.received()).isEmpty();
    }

    @Test
    void blankLinesLongLinesAndWhispersToTheAbsentAreRefused() {
        bob.drop();
        ann.send(say(" "));
        ann.send(say("x".repeat(2001)));
        ann.send(Whisper.newBuilder().setTo("bob").setText("psst").build());
        assertThat(ann.refusals()).extracting(TestPlayer.Refusal::code).containsExactly(2010, 2010, 2011);
        bob.comeBack();
        assertThat(online()).contains("ann as ann: 0");
    }

    @Test
    void eachCharacterKeepsItsOwnCountBetweenVisits() {
        ann.send(say("one"));
        ann.send(say("two"));
        ann.leave();
        TestPlayer knight = game.join("ann", "Knight");
        knight.send(say("three"));
        assertThat(online()).containsExactly("bob as bob: 0", "ann as Knight: 1");
        knight.leave();
        game.join("ann");
        assertThat(online()).contains("ann as ann: 2");
    }
}
