package dev.lanyard.discovery;

import dev.lanyard.protocol.ProtocolKind;

/** What a server tells those who look for it. */
public record Listing(String game, ProtocolKind protocol, int players) {}
