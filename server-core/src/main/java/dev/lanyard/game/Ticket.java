package dev.lanyard.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;

/** What a new game process needs to take over a session. The gateway keeps it. */
record Ticket(String name, String token) {
    byte[] encode() {
        return (token + "\n" + name).getBytes(UTF_8);
    }

    static Ticket decode(byte[] bytes) {
        String[] parts = new String(bytes, UTF_8).split("\n", 2);
        return new Ticket(parts[1], parts[0]);
    }

    boolean isProvedBy(String offered) {
        return MessageDigest.isEqual(token.getBytes(UTF_8), offered.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "Ticket[" + name + "]";
    }
}
