package dev.lanyard.tools.startup;

import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.tools.cli.Window;
import java.util.ServiceLoader;

/** Loads the panel's classes, for a JVM that lists them. */
public final class WindowRehearsal {
    private WindowRehearsal() {}

    public static void main(String[] args) {
        ServiceLoader.load(Window.class).forEach(window -> window.rehearse(Launch.of(Launch.DEFAULT_GAME)));
        System.exit(0);
    }
}
