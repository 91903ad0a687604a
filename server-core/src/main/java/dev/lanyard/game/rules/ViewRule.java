package dev.lanyard.game.rules;

/** A {@link View} method, with the id of the message that it returns. */
public record ViewRule(int id, Handler handler) {}
