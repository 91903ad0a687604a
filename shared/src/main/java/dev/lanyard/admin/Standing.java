package dev.lanyard.admin;

/**
 * What the game knows of a logged-in player.
 *
 * @param registered whether the name has an account; if not, the player is a guest
 * @param character empty if the game has no selection, or none is chosen yet
 * @param room empty outside a room
 */
public record Standing(boolean registered, String character, String room) {
    public static final Standing NONE = new Standing(false, "", "");
}
