package dev.lanyard.gateway.web;

import dev.lanyard.link.net.LocalNetworks;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells pages of the internet from local ones, by the {@code Origin} that a browser gives a WebSocket. Any site can make
 * its name resolve to this machine, so names are never looked up, and one that equals {@code Host} proves nothing.
 */
public final class PageOrigins {
    /** More than any real origin has. */
    private static final int MAX_CHARACTERS = 280;

    private static final Pattern ORIGIN =
            Pattern.compile("([a-z][a-z\\d+.-]*)://([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d+)?/?");

    /** Nobody can register a name under these. */
    private static final Pattern PRIVATE_NAME =
            Pattern.compile("(.*\\.)?(localhost|local|localdomain|internal|lan|home|corp|test|home\\.arpa)\\.?");

    private final LocalNetworks networks = new LocalNetworks();

    /**
     * The origin of the page that sent this request if that is on the internet, and otherwise an empty string.
     *
     * @param certified the names in the certificate that this connection's TLS uses; none without TLS
     */
    public String siteOf(HttpHeaders request, List<String> certified) {
        // A program that sends none is not a browser, and could claim any.
        String origin = request.get(HttpHeaderNames.ORIGIN, "").toLowerCase(Locale.ROOT);
        if (origin.length() > MAX_CHARACTERS) {
            return "one of " + origin.length() + " characters";
        }
        // Not "null", which some browsers send for a file: any site gets that for a sandboxed frame.
        if (origin.isEmpty() || origin.equals("file://")) {
            return "";
        }
        Matcher parts = ORIGIN.matcher(origin);
        boolean local = parts.matches()
                && (isLocal(parts.group(1), parts.group(2))
                        || (origin.equalsIgnoreCase("https://" + request.get(HttpHeaderNames.HOST, ""))
                                && certified.stream().anyMatch(name -> covers(name, parts.group(2)))));
        return local ? "" : origin.replaceAll("[^!-~]", "?");
    }

    private boolean isLocal(String scheme, String host) {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(host);
        if (address != null) {
            return address.isAnyLocalAddress() || networks.contains(address);
        }
        // In a scheme such as ipfs, a name without dots is no neighbour's.
        boolean web = scheme.equals("http") || scheme.equals("https");
        return PRIVATE_NAME.matcher(host).matches() || (web && !host.contains("."));
    }

    private static boolean covers(String certified, String host) {
        return certified.equalsIgnoreCase(host) || certified.equalsIgnoreCase(host.replaceFirst("^[^.]+", "*"));
    }
}
