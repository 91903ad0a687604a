package dev.lanyard.engine.world;

import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Json;
import dev.lanyard.wire.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The id of every character that has ever joined a saved world. */
final class PermanentIds {
    /** They are saved in pages, so that a newcomer costs a commit the same however many came before. */
    private static final int PAGE_SIZE = 200;

    /** The names are {@link Names#key keys}. */
    record Entry(long id, String player, String character) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Map<List<String>, Long> byNames = new HashMap<>();
    private long last;

    /** The JSON of the first {@link #paged} entries. */
    private final List<Json> pages = new ArrayList<>();

    private int paged;

    /** That character's id, or else the next unused one. */
    long of(String player, String character) {
        return byNames.getOrDefault(List.of(Names.key(player), Names.key(character)), last + 1);
    }

    void take(PlayerInfo who) {
        add(new Entry(who.id(), Names.key(who.name()), Names.key(who.character())));
    }

    void add(Entry entry) {
        last = Math.max(last, entry.id());
        if (byNames.putIfAbsent(List.of(entry.player(), entry.character()), entry.id()) == null) {
            entries.add(entry);
        }
    }

    List<Entry> all() {
        return List.copyOf(entries);
    }

    /** Each is an array of entries. */
    List<Json> pages() {
        while (paged < entries.size()) {
            int page = paged / PAGE_SIZE;
            paged = Math.min(entries.size(), (page + 1) * PAGE_SIZE);
            pages.subList(page, pages.size()).clear();
            pages.add(Documents.toJson(entries.subList(page * PAGE_SIZE, paged)));
        }
        return List.copyOf(pages);
    }
}
