package dev.lanyard.link.control;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.LogLine;
import dev.lanyard.settings.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the supervisor tells a child. */
public sealed interface ToChild {
    /**
     * Always first. It travels here, not in arguments, because other local users can read those.
     *
     * @param game the path of the game's jar or class folder
     * @param data the path of the data folder
     * @param name what people call the game
     * @param secret proves to the gateway that a link comes from this server's game
     */
    record Configure(Settings settings, String name, String game, String data, String secret, Start start)
            implements ToChild {}

    /**
     * How a game process is to start.
     *
     * @param keepWorld whether to recover the world from a journal that was left; if not, only its saves are taken
     * @param last how the last game process ended
     * @param attended whether a panel supervises, so that someone sees a game which waits for a fix
     * @param trustedBuilds the folder that lists the builds which this user has built or loaded; it may not exist yet
     * @param from what a new world is to go on from; null for the saves
     */
    record Start(
            boolean keepWorld,
            Ending last,
            boolean attended,
            String trustedBuilds,
            @Nullable From from) {}

    /** A moment of a recording, whose code the user has agreed to run. */
    record From(String file, long position) {}

    /** Whose doing the end of a game process was. */
    enum Ending {
        /** It was asked to end, or killed; or there was none. */
        IMPOSED,
        /** It called {@link System#exit}, or Java crashed. */
        OWN_EXIT,
        OUT_OF_MEMORY
    }

    /** Tells the game the id of the local gateway, or of the next one, and which loopback port that takes its link on. */
    record Connect(int linkPort, long gateway) implements ToChild {}

    /** Asks for a {@link FromChild.Report} with the same number. */
    record Poll(long number) implements ToChild {}

    /** Asks for a {@link FromChild.Answer} with the same number. */
    record Ask(long number, Command command) implements ToChild {}

    /** The answer to {@link FromChild.WantLog}. */
    record RecentLog(List<LogLine> lines) implements ToChild {}

    /** Makes the gateway tell the game to finish, and hold players' input for the next game process. */
    record ReleaseGame() implements ToChild {}

    /** The game saves, and exits at once, leaving its journal for the next process to recover. */
    record Suspend() implements ToChild {}

    /**
     * The gateway runs the ordered shutdown, in which it tells the game when to finish. The game starts its deadline
     * and waits for that word, or stops at once if it has no link. The end of standard input is read as this too,
     * but the gateway then only exits, so that its clients try to resume.
     */
    record Stop() implements ToChild {}
}
