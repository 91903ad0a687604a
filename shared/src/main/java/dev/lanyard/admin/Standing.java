package dev.lanyard.admin;

/**
 * What the game knows of a logged-in player.
 *
 * @param registered whether the name has an account; if not, the player is a guest
 * @param character empty if the game has no selection, or none is chosen yet
 * @param room empty outside a room
 * @param build what the client calls its build; empty if it does not say
 * @param outdated whether the client was built with other messages than the game has now
 */
public record Standing(boolean registered, String character, String room, String build, boolean outdated) {
    public static final Standing NONE = new Standing(false, "", "", "", false);
}
