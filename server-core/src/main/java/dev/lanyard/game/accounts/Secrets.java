package dev.lanyard.game.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Base64;
import java.util.stream.Collectors;

/** Makes and compares secrets. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    static byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    public static String newToken() {
        return Base64.getUrlEncoder().encodeToString(bytes(24));
    }

    /** One that can be read out across a room: no letter in it is mistaken for another. */
    public static String newPassword() {
        String letters = "abcdefghjkmnpqrstuvwxyz23456789";
        return RANDOM.ints(12, 0, letters.length())
                .mapToObj(at -> letters.substring(at, at + 1))
                .collect(Collectors.joining());
    }

    /** Compares in constant time, and without regard to the Unicode form that a keyboard produces. */
    public static boolean same(String offered, String expected) {
        return MessageDigest.isEqual(encode(offered), encode(expected));
    }

    static byte[] encode(String secret) {
        return Normalizer.normalize(secret, Normalizer.Form.NFC).getBytes(UTF_8);
    }
}
