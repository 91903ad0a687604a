package dev.lanyard.examples.starter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lanyard.examples.starter.MyGame.Said;
import dev.lanyard.examples.starter.MyGame.Say;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import org.junit.jupiter.api.Test;

class MyGameTest {
    @Test
    void everyoneHearsWhatAPlayerSays() {
        TestGame game = TestGame.containing(MyGame.class);
        TestPlayer ann = game.join("ann");
        TestPlayer bob = game.join("bob");

        ann.send(new Say("hello"));

        assertEquals(new Said("ann", "hello"), ann.last(Said.class));
        assertEquals(new Said("ann", "hello"), bob.last(Said.class));
    }
}
