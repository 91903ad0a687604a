package dev.lanyard.game.admin;

import dev.lanyard.wire.Names;

/**
 * What people call a save: {@code Players/ann}, {@code Players/ann/Knight}, or a part's key such as {@code Game/Market}.
 *
 * @param player empty for a part of the saved world, whose key is then {@code character}
 */
record SaveName(String player, String character) {
    private static final String PLAYERS = "Players/";

    /** {@code Players/} may be left out. */
    static SaveName parse(String text) {
        if (text.startsWith("Game/") || text.startsWith("Rooms/")) {
            return new SaveName("", text);
        }
        String[] names =
                text.substring(text.startsWith(PLAYERS) ? PLAYERS.length() : 0).split("/", 2);
        return new SaveName(unescape(names[0]), unescape(names[names.length - 1]));
    }

    boolean isOfWorld() {
        return player.isEmpty();
    }

    boolean isCharacter(String name) {
        return Names.key(name).equals(Names.key(character));
    }

    @Override
    public String toString() {
        if (isOfWorld()) {
            return character;
        }
        return PLAYERS + (isCharacter(player) ? "" : escape(player) + "/") + escape(character);
    }

    private static String escape(String name) {
        return name.replace("%", "%25").replace("/", "%2F");
    }

    private static String unescape(String name) {
        return name.replace("%2F", "/").replace("%25", "%");
    }
}
