package dev.lanyard.examples.starter;

import dev.lanyard.api.*;

/** Lanyard finds every Controller by itself, and calls its methods one at a time. */
public final class MyGame implements Controller {
    // A message is a record with an id. After changing one, run "lanyard gen" for the clients.
    @Message(10)
    record Say(String text) {}

    @Message(11)
    record Said(String from, String text) {}

    @Handle
    void say(Say say, Player player, Game game) {
        game.log().info(player.name() + " says " + say.text());
        game.everyone().send(new Said(player.name(), say.text()));
    }
}
