package dev.lanyard.panel.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What was typed into a filter box. */
public final class Search {
    private final String wanted;

    public Search(String typed) {
        wanted = typed.strip().toLowerCase(Locale.ROOT);
    }

    public boolean isEmpty() {
        return wanted.isEmpty();
    }

    /** Whether any of the texts contains it, in either case. */
    public boolean finds(@Nullable String... texts) {
        for (String text : texts) {
            if (wanted.isEmpty()
                    || (text != null && text.toLowerCase(Locale.ROOT).contains(wanted))) {
                return true;
            }
        }
        return false;
    }
}
