package dev.lanyard.engine.world;

/** What became of a request, or of one call of a controller's method. */
public enum Outcome {
    HANDLED,
    REFUSED,
    FAILED
}
