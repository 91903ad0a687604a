package dev.lanyard.game.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.files.FileTree;
import dev.lanyard.fixtures.auction.Auction;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.MemoryBuilds;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.journal.JournalFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A data folder whose processes were killed while ann was in a room and bo had left. */
class StoredJournalTest {
    @Test
    void aJournalOfFormatOneIsRecovered(@TempDir Path data) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(getClass().getResourceAsStream("/journals/format-1.zip"))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                FileTree.write(data.resolve(entry.getName()), zip.readAllBytes());
            }
        }
        JournalFolder folder = JournalFolder.in(data);
        MemoryBuilds builds = new MemoryBuilds();
        String build = new JournalReader(folder, 1).segments().get(0).build();
        builds.code(build, new GameDefinition(List.of(Auction.class.getNestMembers())))
                .keeper()
                .keep();
        Store store = new Store(data, Settings.DEFAULTS, InstantSource.system());
        try {
            Recovered recovered = new Recovery(folder, builds, store.saves, store.thread, InstantSource.system())
                    .attempt(true, ToChild.Ending.IMPOSED);

            assertThat(Documents.toJson(Snapshot.of(recovered.world(), Purpose.CHECKPOINT, Written::flawless))
                            .text())
                    .contains("\"bids\":{\"vase\":20,\"clock\":30}", "\"spent\":32");
            assertThat(recovered.processState().sessions())
                    .extracting(Change.Session::ticket)
                    .singleElement()
                    .asString()
                    .startsWith("ann\n");
            assertThat(recovered
                            .processState()
                            .nextRequest(recovered.processState().source()))
                    .isEqualTo(7);
        } finally {
            store.close();
        }
    }
}
