package dev.lanyard.gateway.discovery;

import dev.lanyard.engine.protocol.ProtocolKind;

/** What a server tells those who look for it. */
public record Listing(String game, ProtocolKind protocol, int players) {}
