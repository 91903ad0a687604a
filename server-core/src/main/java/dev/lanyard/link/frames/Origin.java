package dev.lanyard.link.frames;

/**
 * Where a login comes from.
 *
 * @param local whether the address is this machine, a private network or a VPN
 * @param secure whether the connection has TLS
 * @param site the {@code Origin} of the page that opened the connection, if that is on the internet; otherwise empty
 */
public record Origin(String address, boolean local, boolean secure, String site) {
    /** For a client that is no page of the internet. */
    public Origin(String address, boolean local, boolean secure) {
        this(address, local, secure, "");
    }
}
