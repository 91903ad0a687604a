package dev.lanyard.admin;

/** How much a log line matters, least first. */
public enum Level {
    DEBUG,
    INFO,
    WARN,
    ERROR
}
