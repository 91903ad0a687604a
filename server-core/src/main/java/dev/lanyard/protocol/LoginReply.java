package dev.lanyard.protocol;

import dev.lanyard.wire.Codes;

/** The answer to a {@link Login}. Fields that do not apply are empty. */
public record LoginReply(int code, String reason, String name, String token) {
    public static final LoginReply LOGGED_OUT = new LoginReply(Codes.OK, "", "", "");

    public static LoginReply refused(int code, String reason) {
        return new LoginReply(code, reason, "", "");
    }

    @Override
    public String toString() {
        return "LoginReply[" + code + ", " + name + "]";
    }
}
