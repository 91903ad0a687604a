package dev.lanyard.link;

/**
 * Where a login comes from.
 *
 * @param local whether that is this machine, a private network or a VPN
 */
public record Origin(String address, boolean local) {}
