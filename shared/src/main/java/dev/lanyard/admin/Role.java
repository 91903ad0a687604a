package dev.lanyard.admin;

/** The kinds of process in a running server. */
public enum Role {
    SUPERVISOR,
    GATEWAY,
    GAME,
    BOTS
}
