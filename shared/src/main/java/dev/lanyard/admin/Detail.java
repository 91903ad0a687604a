package dev.lanyard.admin;

import java.util.List;

/** A reply's result, where a sentence will not do. */
public sealed interface Detail {
    /**
     * The messages since the last look, oldest first.
     *
     * @param skipped how many more matched the filter than could be kept; if any, these are a sample
     */
    record Exchanges(List<Exchange> exchanges, long skipped) implements Detail {}

    /** Oldest first. */
    record Backups(List<Backup> backups) implements Detail {}

    /** The best matches first; {@code more} says whether there are others. */
    record FoundSaves(List<FoundSave> saves, boolean more) implements Detail {}

    /**
     * One character's save, or one object of the saved world.
     *
     * @param saved when it last changed, in milliseconds since the epoch
     * @param excerpt its JSON around the match
     */
    record FoundSave(String name, boolean playing, long saved, long length, String excerpt) {}

    /** {@code version} changes when the save does. */
    record SaveText(String name, String json, String version) implements Detail {}

    /** Why a command was refused, where {@link Command.Anyway} would overrule that. */
    record Obstacle(Problem problem) implements Detail {}

    /** What a test player can send, and the game's own admin commands. */
    record Offer(List<Form> messages, List<GameCommand> commands) implements Detail {}

    /** A request that has a handler; {@code json} has every field of its type, with zero values. */
    record Form(int id, String type, String json) {}

    /** {@code usage} is the whole line, such as {@code give PLAYER GOLD}. */
    record GameCommand(String name, String usage) {}
}
