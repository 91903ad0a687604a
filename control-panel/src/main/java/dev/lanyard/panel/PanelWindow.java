package dev.lanyard.panel;

import dev.lanyard.cli.Window;
import dev.lanyard.supervisor.Launch;
import dev.lanyard.supervisor.UserFolder;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import javafx.application.Platform;

/** The control panel, as the command line opens it. */
public final class PanelWindow implements Window {
    /** Kept, because a logger that nothing refers to loses its filter. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    @Override
    public Optional<String> open(Launch launch) {
        // JavaFX warns about being on the class path, where it works and ControlsFX needs no flags.
        JAVAFX_LOG.setFilter(entry -> !entry.getMessage().startsWith("Unsupported JavaFX configuration"));
        Path file = UserFolder.path().resolve("panel.json");
        Preferences preferences = Preferences.read(file);
        try (Servers servers = new Servers()) {
            Panel panel;
            try {
                Platform.setImplicitExit(false);
                Platform.startup(() -> {});
                panel = CompletableFuture.supplyAsync(
                                () -> new Panel(launch, servers, file, preferences).show(), Platform::runLater)
                        .join();
            } catch (RuntimeException | LinkageError e) {
                return Optional.of("No window can open (" + rootCause(e) + ").");
            }
            Runnable onSignal = () -> {
                servers.close();
                // Otherwise the exit status would be the signal's, although the shutdown was in order.
                Runtime.getRuntime().halt(0);
            };
            Runtime.getRuntime().addShutdownHook(new Thread(onSignal, "stop"));
            panel.closed().join();
            Platform.exit();
            return Optional.empty();
        }
    }

    private static String rootCause(Throwable failure) {
        return failure.getCause() != null
                ? rootCause(failure.getCause())
                : Objects.toString(failure.getMessage(), failure.toString());
    }
}
