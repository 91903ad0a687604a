package dev.lanyard.engine.protocol;

import static java.util.Objects.requireNonNull;

import dev.lanyard.wire.Wire;
import java.io.IOException;

/** A frame cannot be read. The message tells its sender why. */
public final class MalformedException extends Exception {
    private static final long serialVersionUID = 1;
    private static final int MAX_REASON = 300;

    public MalformedException(String reason) {
        super(reason.length() > MAX_REASON ? reason.substring(0, MAX_REASON) + "..." : reason, null, false, false);
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    public static MalformedException unparsable(String what, IOException failure) {
        return new MalformedException("The " + what + " does not parse as protobuf: " + failure.getMessage());
    }

    public static MalformedException notProtobuf() {
        return new MalformedException("This game speaks protobuf, in binary frames, but the client sent text.");
    }

    /** For a body that is over a {@linkplain FrameSink#maxBodyBytes sink's limit}. */
    public static MalformedException over(int limit) {
        return limit == Wire.MAX_MESSAGE_BYTES
                ? tooLarge()
                : new MalformedException("Before a login, a message is limited to " + limit + " bytes.");
    }

    public static MalformedException tooLarge() {
        return new MalformedException("A message is limited to 1 MiB (" + Wire.MAX_MESSAGE_BYTES + " bytes).");
    }
}
