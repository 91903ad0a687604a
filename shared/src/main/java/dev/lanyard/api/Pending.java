package dev.lanyard.api;

/**
 * A request that is still to be answered: see {@link Player#replyLater}. It is plain data, for an event or for state.
 *
 * @param login tells apart the logins under one id, if that is permanent or the game has been rewound; otherwise 0
 */
public record Pending(long player, int id, int call, long login) {
    /** A request of a player whose id stands for one login. */
    public Pending(long player, int id, int call) {
        this(player, id, call, 0);
    }
}
