package dev.lanyard.panel.past;

import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.ScriptedServer;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;

/** A cursor on a scripted history, whose background work runs only when the test lets it. */
abstract class Looking {
    final ScriptedPast past = new ScriptedPast();
    final ScriptedServer server = new ScriptedServer();
    final SourceViewModel source =
            new SourceViewModel(past, Path.of("data"), new Background(server.uiWork::add, server.uiWork::add));
    final CursorViewModel cursor = new CursorViewModel(source, server.desktop);

    @BeforeEach
    void readSpan() {
        source.refresh();
        server.tick();
    }

    void goTo(int event) {
        cursor.goTo(past.event(event));
        server.settle();
    }

    /** The number of the event that the cursor is after. */
    long at() {
        server.settle();
        return cursor.moment.get().orElseThrow().position() / 10;
    }
}
