package dev.lanyard.engine.world;

import dev.lanyard.admin.Level;
import dev.lanyard.api.Log;

/** The game's log, on its host's. */
record GameLog(Host host) implements Log {
    @Override
    public void debug(String text) {
        host.log(Level.DEBUG, text);
    }

    @Override
    public void info(String text) {
        host.log(Level.INFO, text);
    }

    @Override
    public void warn(String text) {
        host.log(Level.WARN, text);
    }

    @Override
    public void error(String text) {
        host.log(Level.ERROR, text);
    }
}
