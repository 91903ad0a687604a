package dev.lanyard.storage.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.settings.Settings;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavesTest {
    private static final Save ANN = new Save("ann", "ann", "{}", "purse");
    private static final Save UPPER = Save.ofWorld("Game/MAP", "{\"a\":1}", "map");
    private static final Save LOWER = Save.ofWorld("Game/Map", "{\"a\":2}", null);

    private Store store;
    private Saves saves;
    private Path data;

    @BeforeEach
    void open(@TempDir Path folder) {
        data = folder;
        store = new Store(data, Settings.DEFAULTS, InstantSource.system());
        saves = store.saves;
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void readingMakesNoFile() {
        assertThat(saves.stamp()).isEqualTo(Stamp.NONE);
        assertThat(saves.loadWorld()).isEmpty();
        saves.write();

        assertThat(data).isEmptyDirectory();
    }

    @Test
    void loadsSeeWhatWaitsButTheStampIsTheDisks() {
        saves.add(new Saves.Commit(new Stamp(7, 1), List.of(ANN, UPPER, LOWER), List.of()));
        assertThat(saves.loadWorld()).containsExactly(UPPER, LOWER);
        saves.write();
        assertThat(saves.loadWorld()).containsExactly(UPPER, LOWER);

        saves.add(new Saves.Commit(new Stamp(7, 2), List.of(), List.of(new Save("ANN", "Ann", "", null), LOWER)));

        for (int number : List.of(1, 2)) {
            assertThat(saves.stamp()).isEqualTo(new Stamp(7, number));
            assertThat(saves.load("ann")).isEmpty();
            assertThat(saves.loadWorld()).containsExactly(UPPER);
            saves.write();
        }
    }

    @Test
    void theLastCommitDecidesWhetherASaveIsThere() {
        saves.add(new Saves.Commit(new Stamp(7, 1), List.of(UPPER), List.of(ANN)));
        saves.add(new Saves.Commit(new Stamp(7, 2), List.of(ANN), List.of(UPPER)));
        saves.write();

        assertThat(saves.load("ann")).containsExactly(ANN);
        assertThat(saves.loadWorld()).isEmpty();
        assertThat(saves.stamp()).isEqualTo(new Stamp(7, 2));
    }

    @Test
    void aWriteThatFailsAtItsEndStoresNothingAndTheNextStoresAll() throws SQLException {
        saves.add(new Saves.Commit(new Stamp(7, 1), List.of(UPPER), List.of()));
        saves.write();
        saves.add(new Saves.Commit(new Stamp(7, 2), List.of(ANN), List.of(UPPER)));
        try (Connection other = Sqlite.connect(data.resolve(Store.SAVES_FILE));
                Statement sql = other.createStatement()) {
            sql.execute("CREATE TRIGGER fails BEFORE INSERT ON stamp BEGIN SELECT raise(ABORT, 'full'); END");

            assertThatThrownBy(saves::write).isInstanceOf(StoreException.class);

            try (ResultSet rows = sql.executeQuery("SELECT key FROM world UNION SELECT key FROM characters")) {
                assertThat(rows.next() ? rows.getString(1) : "").isEqualTo("Game/MAP");
                assertThat(rows.next()).isFalse();
            }
            sql.execute("DROP TRIGGER fails");
        }
        saves.write();

        assertThat(saves.superseded()).isEmpty();
        assertThat(saves.stamp()).isEqualTo(new Stamp(7, 2));
        assertThat(saves.load("ann")).containsExactly(ANN);
    }

    @Test
    void aShapeThatOnlyTheWorldHasIsKept() {
        saves.add(new Saves.Commit(new Stamp(7, 1), List.of(UPPER), List.of()));
        saves.write();

        saves.forgetUnusedShapes();

        assertThat(saves.loadWorld()).containsExactly(UPPER);
    }
}
