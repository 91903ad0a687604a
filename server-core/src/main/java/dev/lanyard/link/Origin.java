package dev.lanyard.link;

/**
 * Where a login comes from.
 *
 * @param local whether that is this machine, a private network or a VPN
 * @param secure whether the connection has TLS
 */
public record Origin(String address, boolean local, boolean secure) {}
