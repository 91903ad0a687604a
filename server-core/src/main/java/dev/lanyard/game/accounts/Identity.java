package dev.lanyard.game.accounts;

import org.jspecify.annotations.Nullable;

/**
 * Who a login has shown itself to be.
 *
 * @param hash the hash of the account's password; null for a guest
 * @param isNew whether the account has yet to be created
 */
public record Identity(@Nullable String hash, boolean isNew) {
    static final Identity GUEST = new Identity(null, false);

    public boolean registered() {
        return hash != null;
    }

    @Override
    public String toString() {
        return registered() ? "an account" : "a guest";
    }
}
