package dev.lanyard.engine.protocol;

/** The protocols that a game can speak. */
public enum ProtocolKind {
    JSON,
    PROTOBUF;

    public Protocol newProtocol() {
        return this == JSON ? new JsonProtocol() : new ProtobufProtocol();
    }

    /** Whether a message that does not parse ends its connection, instead of failing alone. */
    public boolean endsOnMalformed() {
        return this == PROTOBUF;
    }

    @Override
    public String toString() {
        return this == JSON ? "JSON" : "protobuf";
    }
}
