package dev.lanyard.accounts;

import static java.util.Objects.requireNonNull;

import dev.lanyard.protocol.LoginReply;
import dev.lanyard.wire.Codes;

/** A login is refused. The message is for the player. */
public final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int code;

    public Refused(String reason) {
        this(Codes.LOGIN_REFUSED, reason);
    }

    private Refused(int code, String reason) {
        super(reason, null, false, false);
        this.code = code;
    }

    public static Refused nameInUse() {
        return new Refused(Codes.NAME_IN_USE, "That name is already logged in.");
    }

    public static Refused banned(String reason) {
        return new Refused(reason.isBlank() ? "You are banned." : "You are banned: " + reason);
    }

    public LoginReply reply() {
        return LoginReply.refused(code, requireNonNull(getMessage()));
    }
}
