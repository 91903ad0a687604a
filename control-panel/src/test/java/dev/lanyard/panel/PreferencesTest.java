package dev.lanyard.panel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreferencesTest {
    @TempDir
    Path folder;

    @Test
    void recentGamesAreFewAndEachIsListedOnce() throws IOException {
        Preferences preferences = Preferences.DEFAULTS;
        for (String game : "a b c d e f g h 街机 c".split(" ", -1)) {
            preferences = preferences.withGame(game);
        }
        assertThat(Preferences.read(preferences.write(folder.resolve("new/panel.json")))
                        .recentGames())
                .containsExactly("c", "街机", "h", "g", "f", "e", "d", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "{\"width\": \"wide\""})
    void aDamagedFileGivesTheDefaults(String text) throws IOException {
        assertThat(Preferences.read(Files.writeString(folder.resolve("panel.json"), text)))
                .isEqualTo(Preferences.DEFAULTS);
    }
}
