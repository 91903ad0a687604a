package dev.lanyard.game.accounts;

import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The sites in {@code login.origins}. */
final class TrustedSites {
    private final List<String> origins;

    TrustedSites(Settings settings) {
        origins = Pattern.compile("[ ,]+")
                .splitAsStream(settings.get(Keys.ORIGINS))
                .map(TrustedSites::asBrowsersWrite)
                .toList();
    }

    private static String asBrowsersWrite(String origin) {
        return origin.toLowerCase(Locale.ROOT)
                .replaceFirst("/$", "")
                .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }

    boolean contains(String site) {
        String origin = asBrowsersWrite(site);
        return origins.stream().anyMatch(listed -> {
            int star = listed.indexOf('*');
            return star < 0
                    ? origin.equals(listed)
                    : origin.startsWith(listed.substring(0, star)) && origin.endsWith(listed.substring(star + 1));
        });
    }
}
