package dev.lanyard.accounts;

import static java.util.Objects.requireNonNull;

import dev.lanyard.protocol.LoginReply;
import dev.lanyard.settings.Keys;
import dev.lanyard.wire.Codes;
import java.util.concurrent.CompletionException;
import org.slf4j.LoggerFactory;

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

    public static Refused full() {
        return new Refused("The server is full (" + Keys.MAX_PLAYERS.key() + ").");
    }

    /** The refusal for a login whose future has failed. A failure that is no refusal is logged. */
    public static Refused because(String name, Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof Refused refused) {
            return refused;
        }
        LoggerFactory.getLogger(Refused.class)
                .atError()
                .addKeyValue("player", name)
                .setCause(cause)
                .log("The login of {} failed: {}", name, cause.getMessage());
        return new Refused("The server could not complete the login. Its log says why.");
    }

    public static Refused banned(String reason) {
        return new Refused(reason.isBlank() ? "You are banned." : "You are banned: " + reason);
    }

    public LoginReply reply() {
        return LoginReply.refused(code, requireNonNull(getMessage()));
    }
}
