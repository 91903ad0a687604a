package dev.lanyard.panel;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.host.UserFolder;
import dev.lanyard.tools.cli.CtrlC;
import dev.lanyard.tools.cli.Window;
import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.logging.Logger;
import javafx.application.Platform;

/** The control panel, as the command line opens it. */
public final class PanelWindow implements Window {
    /** Kept, because a logger that nothing refers to loses its filter. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    @Override
    public Optional<String> open(Launch launch) {

        Path file = preferencesFile();
        Preferences preferences = Preferences.read(file);
        try (Servers servers = new Servers()) {
            Panel panel;
            try {
                panel = startToolkit(() -> new Panel(launch, servers, file, preferences).show());
            } catch (RuntimeException | LinkageError e) {
                return Optional.of(noWindow(e));
            }
            Thread toolkit = panel.thread;
            Runnable onSignal = () -> {
                // JavaFX's own hook takes its graphics away, while the window still gets events.
                toolkit.setUncaughtExceptionHandler((thread, failure) -> {});
                servers.close();
                // Otherwise the exit status would be the signal's, although the shutdown was in order.
                Runtime.getRuntime().halt(servers.loss().isPresent() ? 1 : 0);
            };
            Runtime.getRuntime().addShutdownHook(new Thread(onSignal, "stop"));
            CtrlC.guard(servers::saveAll, text -> System.err.println(LogText.spelledOut(text)));
            if (File.separatorChar == '\\') {
                endWithWindows(toolkit);
            }
            panel.closed().join();
            Platform.exit();
            servers.loss().ifPresent(loss -> {
                throw new ProblemException(loss);
            });
            return Optional.empty();
        }
    }

    @Override
    public void rehearse(Launch launch) {
        try (Servers servers = new Servers()) {
            startToolkit(() -> new Panel(launch, servers, preferencesFile(), Preferences.DEFAULTS).drawUnseen());
        } catch (RuntimeException | LinkageError e) {
            System.err.println(noWindow(e));
        }
    }

    /** Has the shutdown hook run when Windows ends the process politely, which it does through windows and not signals. */
    private static void endWithWindows(Thread toolkit) {
        // JavaFX ignores a logoff, but AWT's hidden window takes it as SIGTERM.
        java.awt.Toolkit.getDefaultToolkit();
        // taskkill closes JavaFX's hidden window as well, which ends its thread.
        Daemons.start("toolkit-end", () -> {
            toolkit.join();
            Runtime.getRuntime().exit(0);
        });
    }

    private static Path preferencesFile() {
        return UserFolder.path().resolve("panel.json");
    }

    /** Starts JavaFX, and makes the panel on its thread. */
    private static Panel startToolkit(Supplier<Panel> panel) {
        // JavaFX warns about being on the class path, where it works and ControlsFX needs no flags.
        JAVAFX_LOG.setFilter(entry -> !entry.getMessage().startsWith("Unsupported JavaFX configuration"));
        // Without a graphics card, stretching a cached background takes three times as long as filling it.
        System.setProperty("prism.disableRegionCaching", "true");
        Platform.setImplicitExit(false);
        Platform.startup(() -> {});
        return CompletableFuture.supplyAsync(panel, Platform::runLater).join();
    }

    private static String noWindow(Throwable failure) {
        return "No window can open (" + rootCause(failure) + ").";
    }

    private static String rootCause(Throwable failure) {
        return failure.getCause() != null
                ? rootCause(failure.getCause())
                : Objects.toString(failure.getMessage(), failure.toString());
    }
}
