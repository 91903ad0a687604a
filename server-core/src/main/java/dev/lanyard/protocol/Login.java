package dev.lanyard.protocol;

/** A request to log in or out. Fields that the client left out are empty. */
public record Login(String name, String password, String token, boolean register, boolean logout) {
    @Override
    public String toString() {
        return "Login[" + name + "]";
    }
}
