package dev.lanyard.engine.protocol;

/** A message id with its encoded body. */
@SuppressWarnings("ArrayRecordComponent") // Frames are passed on, never compared.
public record Frame(int id, byte[] body) {}
