package dev.lanyard.admin;

import java.util.List;

/**
 * The end of a recording, for people to read.
 *
 * @param messages the last few thousand, oldest first
 * @param clientLog the lines that the reporting client sent with it, oldest first
 */
public record Timeline(List<Exchange> messages, List<LogLine> serverLog, List<ClientLine> clientLog) {
    /** {@code time} is by the server's clock. */
    public record ClientLine(long time, String text) {}
}
