package dev.lanyard.api;

/** Any request, as a {@link Filter} sees it. */
public record Request(int id, Object message) {}
