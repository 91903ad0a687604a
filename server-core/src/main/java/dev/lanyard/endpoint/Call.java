package dev.lanyard.endpoint;

import dev.lanyard.admin.Command;

/** What a client asks of the endpoint, one for each connection. */
sealed interface Call {
    /** Answered with a {@link Status}. */
    record Read() implements Call {}

    /** Answered with a {@link Reply}. */
    record Run(Command command) implements Call {}
}
