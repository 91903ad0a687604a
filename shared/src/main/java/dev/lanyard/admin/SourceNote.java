package dev.lanyard.admin;

/**
 * An error or a warning about a place in a game's sources.
 *
 * @param file relative to the game's folder, with forward slashes
 * @param line from 1, or 0 if it is about the whole file
 */
public record SourceNote(String file, int line, String message) {
    public String place() {
        return line == 0 ? file : file + ":" + line;
    }

    /** In the form that terminals and editors make a link of. */
    @Override
    public String toString() {
        return place() + ": " + message;
    }
}
