package dev.lanyard.storage.database;

/** The instant that the saves are of: a world's id, and a position in its journal. */
public record Stamp(long world, long number) {
    /** That of saves which no journal has written. */
    public static final Stamp NONE = new Stamp(0, 0);
}
