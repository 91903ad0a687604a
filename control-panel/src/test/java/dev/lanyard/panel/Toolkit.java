package dev.lanyard.panel;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Assumptions;
import org.testfx.api.FxToolkit;

/** JavaFX on the tests' imaginary screen. */
public final class Toolkit {
    private Toolkit() {}

    /** Starts it, and skips the test if this machine cannot draw text; in CI, that is a failure. */
    public static void require() {
        try {
            FxToolkit.registerPrimaryStage();
            Platform.setImplicitExit(false);
            run(() -> new Text("Lanyard 가").getLayoutBounds());
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        } catch (CompletionException e) {
            String message = "JavaFX cannot draw text: install libpangoft2-1.0-0, fontconfig and fonts-dejavu-core ("
                    + e.getCause() + ").";
            if (Boolean.parseBoolean(System.getenv("CI"))) {
                throw new AssertionError(message, e);
            }
            Assumptions.abort(message);
        }
    }

    public static <T> T call(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater)
                .orTimeout(1, TimeUnit.MINUTES)
                .join();
    }

    public static void run(Runnable work) {
        call(() -> {
            work.run();
            return null;
        });
    }
}
