package dev.lanyard.supervisor.endpoint;

import dev.lanyard.admin.Command;

/** What a client asks of the endpoint, one for each connection. */
sealed interface EndpointCall {
    /** Answered with a {@link Status}. */
    record Read() implements EndpointCall {}

    /** Answered with a {@link Reply}. */
    record Run(Command command) implements EndpointCall {}
}
