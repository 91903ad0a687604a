package dev.lanyard.protocol;

/**
 * A request to log in or out. Fields that the client left out are empty.
 *
 * @param joinPassword the server-wide password, where {@code password} is needed for the account's
 * @param resume asks to keep the player's place after a drop; with a token, asks for that place back
 */
public record Login(
        String name,
        String password,
        String token,
        boolean register,
        boolean logout,
        String joinPassword,
        boolean resume) {
    @Override
    public String toString() {
        return "Login[" + name + "]";
    }
}
