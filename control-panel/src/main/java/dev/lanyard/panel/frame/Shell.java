package dev.lanyard.panel.frame;

import java.util.List;

/** What the frame asks of the window that it is in. */
public interface Shell {
    /** Stops this game and runs another, named as on the command line. */
    void open(String game);

    /** Games opened before, the latest first. */
    List<String> recentGames();

    void switchTheme();

    void quit();
}
