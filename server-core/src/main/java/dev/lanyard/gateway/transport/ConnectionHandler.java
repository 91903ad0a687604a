package dev.lanyard.gateway.transport;

import dev.lanyard.engine.protocol.FrameSink;
import dev.lanyard.engine.protocol.MalformedException;

/** Takes the frames that arrive on one connection, and hears of its end. */
public interface ConnectionHandler extends FrameSink {
    SessionView session();

    /** Comes before the frames that were in these bytes. */
    void received(int bytes);

    /** The stream cannot be followed any further. */
    void broken(MalformedException failure);

    /** Nothing more will be read. If the client is still sent its replies, it comes again when that is over. */
    void ended();
}
