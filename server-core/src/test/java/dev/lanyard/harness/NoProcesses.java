package dev.lanyard.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.sqlite.SQLiteJDBCLoader;

/** Fails a test class that starts a process. Surefire turns it on, and Failsafe does not. */
public final class NoProcesses implements BeforeAllCallback, AfterAllCallback {
    private static final Path STAT = Path.of("/proc/self/stat");

    /** The place of the page faults of ended children, among the fields that follow the program's name. */
    private static final int CHILD_FAULTS = 8;

    private List<?> before = List.of();

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        SQLiteJDBCLoader.initialize(); // The first time, this runs uname.
        before = children();
    }

    @Override
    public void afterAll(ExtensionContext context) throws IOException {
        assertThat(children())
                .withFailMessage("%s started a process, so its name has to end in IT.", context.getDisplayName())
                .isEqualTo(before);
    }

    /** The living children, and on Linux a count that rises whenever one has ended. */
    private static List<?> children() throws IOException {
        return List.of(
                ProcessHandle.current().children().toList(),
                Files.exists(STAT)
                        ? Files.readString(STAT).replaceFirst(".*\\) ", "").split(" ", -1)[CHILD_FAULTS]
                        : "");
    }
}
