package dev.lanyard.gateway;

/** What the gateway has counted over all connections. */
final class Totals {
    long received;
    long handled;
    long refused;
    long failed;

    long messagesIn;
    long messagesOut;
    long bytesIn;
    long bytesOut;

    long bufferedBytes;
    long heldBytes;
    long heldRequests;
}
