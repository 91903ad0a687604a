package dev.lanyard.admin;

/** Why the server is not running, and what to do about it; each a sentence. */
public record Problem(String cause, String remedy) {}
