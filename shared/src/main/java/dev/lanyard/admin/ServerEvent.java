package dev.lanyard.admin;

import org.jspecify.annotations.Nullable;

/** Something that a front end shows as it happens. */
public sealed interface ServerEvent {
    record PhaseChanged(Phase phase, @Nullable Problem problem) implements ServerEvent {}

    /** A process ended unasked. */
    record Crashed(Role role, String description) implements ServerEvent {}

    /** The game has asked for a new process, which has the same world and settings. */
    record StartingAgain(String why) implements ServerEvent {}

    /** The ordered shutdown has reached a step, or a step has missed its deadline. */
    record ShutdownStep(String description, boolean missedDeadline) implements ServerEvent {}
}
