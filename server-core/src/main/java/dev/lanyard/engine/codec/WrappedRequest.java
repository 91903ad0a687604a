package dev.lanyard.engine.codec;

import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.wire.Wire;

/** Where the request lies in the bytes of a call. */
public record WrappedRequest(int id, int offset, int length) {
    static final String SHAPE = "A call wraps one request: a game's message or a room request.";

    static WrappedRequest of(int id, int offset, int length) throws MalformedException {
        if (id < Wire.FIRST_GAME_ID && id != Wire.ROOMS) {
            throw new MalformedException(SHAPE);
        }
        return new WrappedRequest(id, offset, length);
    }
}
