package dev.lanyard.gateway.transport;

import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.engine.protocol.ProtocolKind;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandler;

/** How frames travel on a client's socket. Both write straight into its buffer, so that a turn's frames leave as one. */
enum Framing {
    STREAM("tcp", "tls") {
        @Override
        ChannelHandler newReader(Connection connection) {
            return new StreamReader(connection);
        }

        @Override
        int write(WriteBuffer output, Protocol protocol, int id, ByteBuf source, int index, int length) {
            int framed = protocol.streamLength(length);
            protocol.writeToStream(output.append(framed), id, source, index, length);
            return framed;
        }

        @Override
        void writeEnd(WriteBuffer output, int code) {}
    },

    WEB_SOCKET("ws", "wss") {
        @Override
        ChannelHandler newReader(Connection connection) {
            return new WebSocketReader(connection);
        }

        @Override
        int write(WriteBuffer output, Protocol protocol, int id, ByteBuf source, int index, int length) {
            int payload = protocol.messageLength(length);
            int opcode = protocol.kind() == ProtocolKind.JSON ? WebSocketFrames.TEXT : WebSocketFrames.BINARY;
            protocol.writeMessage(WebSocketFrames.begin(output, opcode, payload), id, source, index, length);
            return WebSocketFrames.headerLength(payload) + payload;
        }

        @Override
        void writeEnd(WriteBuffer output, int code) {
            WebSocketFrames.begin(output, WebSocketFrames.CLOSE, Short.BYTES)
                    .writeShort(WebSocketFrames.closeStatus(code));
        }
    };

    private final String plainName;
    private final String secureName;

    Framing(String plainName, String secureName) {
        this.plainName = plainName;
        this.secureName = secureName;
    }

    String label(boolean secure) {
        return secure ? secureName : plainName;
    }

    abstract ChannelHandler newReader(Connection connection);

    /** Appends a frame, and returns the bytes that it took. */
    abstract int write(WriteBuffer output, Protocol protocol, int id, ByteBuf source, int index, int length);

    /** Appends what has to follow the last frame, whose code is given. */
    abstract void writeEnd(WriteBuffer output, int code);
}
