package dev.lanyard.gateway.web;

import java.util.Arrays;

/** Which paths may be asked for. The rules are the same on every system, so that a game behaves alike on all. */
final class WebPaths {
    private WebPaths() {}

    /** Whether a decoded path, without its leading slash, can only mean a visible file inside the folder. */
    static boolean isAllowed(String path) {
        return Arrays.stream(path.split("/", -1)).allMatch(WebPaths::isPlainName);
    }

    private static boolean isPlainName(String name) {
        // Windows drops a name's trailing dots and spaces, and takes a colon for a drive or a hidden stream.
        return !name.isEmpty()
                && !name.startsWith(".")
                && !name.endsWith(".")
                && !name.endsWith(" ")
                && name.chars().noneMatch(c -> c == '\\' || c == ':' || Character.isISOControl(c));
    }
}
