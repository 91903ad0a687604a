package dev.lanyard.engine.definition;

/** A {@link View} method, with the id of the message that it returns. */
public record ViewDefinition(int id, Handler handler) {}
