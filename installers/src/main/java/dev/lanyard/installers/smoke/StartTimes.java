package dev.lanyard.installers.smoke;

import dev.lanyard.installers.system.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Times an installed panel from its launch: on its very first start, and on later ones, which have the class archive. */
public final class StartTimes {
    private static final int LATER_STARTS = 3;

    private StartTimes() {}

    public static void print(Path image) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("lanyard-times").toRealPath();
        try (User user = new User(image, scratch)) {
            for (int i = 0; i <= LATER_STARTS; i++) {
                Path log = user.home().resolve("games/arena/logs/lanyard.log");
                Files.deleteIfExists(log);
                long start = System.nanoTime();
                Run panel = user.openPanel();
                panel.await("show its window", () -> hasWindow(panel.process()));
                long window = System.nanoTime();
                new JsonPlayer(panel.awaitPort(log), "ann").close();
                System.out.printf(
                        Locale.ROOT,
                        "%s start: window %.2f s, login %.2f s%n",
                        i == 0 ? "First" : "Later",
                        (window - start) / 1e9,
                        (System.nanoTime() - start) / 1e9);
                panel.await("make its class archive", () -> Smoke.hasArchive(user));
                panel.process().destroy();
                panel.awaitExit(0);
            }
        }
        Trees.delete(scratch);
    }

    private static boolean hasWindow(Process panel) throws IOException, InterruptedException {
        // Polling without a pause would take a third of a core from the start that is being timed.
        Thread.sleep(80);
        return new ProcessBuilder("xdotool", "search", "--onlyvisible", "--pid", Long.toString(panel.pid()))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }
}
