package dev.lanyard.game.accounts;

import java.util.Base64;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/**
 * Argon2id, written in the usual {@code $argon2id$...} form. An instance belongs to one thread and reuses its 19 MB,
 * because that much garbage for every login would pause the game.
 */
final class Passwords {
    private static final int MEMORY_KB = 19_456;
    private static final int ITERATIONS = 2;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;
    private static final java.util.regex.Pattern FORM =
            java.util.regex.Pattern.compile("\\$argon2id\\$v=19\\$m=(\\d{1,6}),t=(\\d{1,2}),p=1\\$([^$]+)\\$[^$]+");

    private final Argon2BytesGenerator.BlockPool memory = new Argon2BytesGenerator.FixedBlockPool(MEMORY_KB + 8);

    String hash(String password) {
        return hash(password, MEMORY_KB, ITERATIONS, Secrets.bytes(SALT_BYTES));
    }

    boolean matches(String password, String hash) {
        java.util.regex.Matcher parts = FORM.matcher(hash);
        return parts.matches()
                && Secrets.same(
                        hash(
                                password,
                                Integer.parseInt(parts.group(1)),
                                Integer.parseInt(parts.group(2)),
                                Base64.getDecoder().decode(parts.group(3))),
                        hash);
    }

    private String hash(String password, int memoryKb, int iterations, byte[] salt) {
        Argon2BytesGenerator argon = new Argon2BytesGenerator();
        argon.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(memoryKb)
                .withIterations(iterations)
                .withParallelism(1)
                .withSalt(salt)
                .withBlockPool(memory)
                .build());
        byte[] hash = new byte[HASH_BYTES];
        argon.generateBytes(Secrets.encode(password), hash);
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return "$argon2id$v=19$m=" + memoryKb + ",t=" + iterations + ",p=1$" + base64.encodeToString(salt) + "$"
                + base64.encodeToString(hash);
    }
}
