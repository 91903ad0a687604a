package dev.lanyard.panel;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the panel remembers from one run to the next.
 *
 * @param recentGames as on the command line, the latest first
 */
record Preferences(double width, double height, boolean maximized, boolean dark, List<String> recentGames) {
    static final Preferences DEFAULTS = new Preferences(1280, 800, false, true, List.of());

    private static final int RECENT_GAMES = 8;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    Preferences {
        recentGames = List.copyOf(recentGames);
    }

    /** Nothing in the file is worth refusing to start for, so a missing or damaged one gives the defaults. */
    static Preferences read(Path file) {
        try {
            return Objects.requireNonNullElse(JSON.readValue(file.toFile(), Preferences.class), DEFAULTS);
        } catch (IOException e) {
            return DEFAULTS;
        }
    }

    Path write(Path file) throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        return Files.write(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(this));
    }

    /** A maximised window keeps the size that it goes back to. */
    Preferences withWindow(double width, double height, boolean maximized) {
        return new Preferences(
                maximized ? this.width : width, maximized ? this.height : height, maximized, dark, recentGames);
    }

    Preferences withOtherTheme() {
        return new Preferences(width, height, maximized, !dark, recentGames);
    }

    Preferences withGame(String game) {
        List<String> games = Stream.concat(Stream.of(game), recentGames.stream())
                .distinct()
                .limit(RECENT_GAMES)
                .toList();
        return new Preferences(width, height, maximized, dark, games);
    }
}
