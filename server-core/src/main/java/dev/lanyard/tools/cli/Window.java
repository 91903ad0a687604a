package dev.lanyard.tools.cli;

import dev.lanyard.supervisor.data.Launch;
import java.util.Optional;

/** The control panel, found with {@link java.util.ServiceLoader} so that the command line needs no JavaFX. */
public interface Window {
    /**
     * Shows the panel, starts the server, and blocks until the window has closed and the server has stopped.
     *
     * @return why no window can open, as a sentence; empty if one did
     */
    Optional<String> open(Launch launch);

    /** Draws the panel once, unseen and with no server running, to load its classes. With no display it does nothing. */
    void rehearse(Launch launch);
}
