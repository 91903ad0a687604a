package dev.lanyard.gateway.limits;

/** What the gateway has counted over all connections. */
public final class Totals {
    public long received;
    public long handled;
    public long refused;
    public long failed;

    public long messagesIn;
    public long messagesOut;
    public long bytesIn;
    public long bytesOut;

    public long bufferedBytes;
    public long heldBytes;
    public long heldRequests;
}
