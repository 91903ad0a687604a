package dev.lanyard.api;

/**
 * Slow work that must not hold up the game, such as path finding or a web request. A task is a record of plain data;
 * it runs as a copy, so it cannot touch the game's state.
 *
 * <pre>{@code
 * record Maze(List<String> rows) {}
 * record Dig(long seed) implements Task<Maze> {
 *     public Maze run() { ... }
 * }
 *
 * room.background(new Dig(game.random().nextLong()));
 *
 * @OnEvent void dug(Maze maze, Room<Match> room) { ... }
 * }</pre>
 */
public interface Task<R extends Record> {
    /** Does the work, and returns the event that an {@link OnEvent} method then gets. */
    R run() throws Exception;
}
